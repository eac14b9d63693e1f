import { MAX_AREA_CHANGE, MIN_SSIM } from '../src/engine/detail/picture-test.ts';
import { ENTRANT_NAMES, ENTRANTS, type EntrantName, isPeer } from './entrants.ts';
import { HEIGHT, WIDTH } from './layout.ts';
import { type Cell, cellName, entriesOf, type Result, type Run } from './results.ts';
import { median, spreadOf } from './statistics.ts';
import { NONE, rounded, section, times, whole } from './tables.ts';
import { heapPerMember, score, speedRatio, TARGETS } from './targets.ts';

const labelOf = (name: EntrantName): string => ENTRANTS[name].label;

/** The median and the spread, struck out if they do not count. */
export function formatTime({ timing, flaw }: Result = {}): string {
  if (!timing) return flaw?.split(':')[0] ?? NONE;
  const { frameTimes } = timing;
  const text =
    rounded(median(frameTimes)) + (frameTimes.length > 1 ? ` ±${whole(100 * spreadOf(frameTimes))}%` : '');
  return flaw ? `~~${text}~~` : text;
}

function describeMachine({ date, machine, versions }: Run): string {
  const apis = (
    [
      ['WebGPU', machine.webgpu],
      ['WebGL2', machine.webgl2],
    ] as const
  ).map(([name, api]) =>
    api
      ? `- ${name}: ${api.adapter}. Waiting for the GPU adds about ${rounded(api.wait)} ms to a frame.`
      : `- ${name}: none.`,
  );
  const kind = machine.software ? 'a **software adapter**, which only stands in for a GPU' : 'a real GPU';
  return [
    `Measured by \`npm run bench\` on ${date.slice(0, 10)}, at ${WIDTH}x${HEIGHT} with 4x MSAA, on ${kind}.\n`,
    `- ${machine.processor}; ${machine.browser}.`,
    ...apis,
    `- Peers: ${Object.entries(versions)
      .map((pair) => pair.join(' '))
      .join(', ')}.`,
  ].join('\n');
}

function targets(cells: readonly Cell[]): string[] {
  const rows = TARGETS.flatMap((target) => {
    const { mean, worst, counted, cells: total, met } = score(cells, target);
    if (!cells.some((cell) => target.covers(cell) && cell.results[target.ours])) return [];
    const goal = `${target.goal}x${target.floor ? `, no cell under ${target.floor}x` : ''}`;
    return [
      [
        labelOf(target.ours),
        target.against,
        times(mean),
        times(worst),
        `${counted} of ${total}`,
        goal,
        met ? 'yes' : 'no',
      ],
    ];
  });
  const text =
    'How many times as fast Rigstage is, as a geometric mean over the headline cells unless said otherwise.';
  return section(
    'Targets',
    text,
    ['Contestant', 'Against', 'Mean', 'Worst cell', 'Cells that count', 'Target', 'Met'],
    rows,
  );
}

function frameTimes(title: string, cells: readonly Cell[]): string[] {
  const names = ENTRANT_NAMES.filter((name) => cells.some(({ results }) => results[name]));
  const rows = cells.map((cell) => [
    cellName(cell),
    ...names.map((name) => formatTime(cell.results[name])),
    times(speedRatio(cell, TARGETS[0])),
  ]);
  const text =
    'Milliseconds until the GPU has finished: the median, ± half the interquartile range. A time that is struck out does not count.';
  return section(title, text, ['Cell', ...names.map(labelOf), 'Lead of Rigstage WebGPU'], rows);
}

function work(cells: readonly Cell[]): string[] {
  const rows = cells.flatMap((cell) =>
    entriesOf(cell).flatMap(([name, { timing }]) => {
      if (!timing || isPeer(name) || ENTRANTS[name].detail) return [];
      const counts = [timing.uploadedBytes, timing.drawCalls, timing.visible, timing.triangles];
      return [[cellName(cell), labelOf(name), rounded(timing.scriptTime), ...counts.map(whole)]];
    }),
  );
  const head = [
    'Cell',
    'Contestant',
    'Script, ms',
    'Bytes uploaded',
    'Draw calls',
    'Visible members',
    'Triangles',
  ];
  return section('Work a frame', 'Script time is spent in the worker.', head, rows);
}

function pictures(cells: readonly Cell[]): string[] {
  const names = ENTRANT_NAMES.filter((name) => cells.some(({ results }) => results[name]?.likeness));
  const describe = ({ likeness, tolerance }: Result = {}): string => {
    if (!likeness) return NONE;
    const tuning = tolerance === undefined ? '' : ` at ${rounded(tolerance)} px`;
    return `${likeness.ssim.toFixed(3)}, ${(100 * likeness.areaChange).toFixed(1)}%${tuning}${likeness.passes ? '' : ' **fails**'}`;
  };
  const rows = cells
    .filter(({ results }) => names.some((name) => results[name]?.likeness))
    .map((cell) => [cellName(cell), ...names.map((name) => describe(cell.results[name]))]);
  const text = `SSIM (at least ${MIN_SSIM}) and change in covered area (at most ${100 * MAX_AREA_CHANGE}%) against the same library at full detail, in the worst view. For Rigstage that is drawn by WebGL2, and so by the hardware alone. A peer's levels are tuned in each cell to the largest error that passes.`;
  return section('Picture test', text, ['Cell', ...names.map(labelOf)], rows);
}

/** Bytes. */
const HEAP_NOISE = 2e6;

function heap(cells: readonly Cell[]): string[] {
  const rows = ENTRANT_NAMES.flatMap((name) => {
    const growth = heapPerMember(cells, name);
    if (!growth) return [];
    return [
      [
        labelOf(name),
        `${whole(growth.bytes)} ± ${whole(HEAP_NOISE / (growth.to.count - growth.from.count))}`,
        `${growth.from.model}, ${whole(growth.from.count)} to ${whole(growth.to.count)}`,
      ],
    ];
  });
  const text =
    'The growth of objects and array buffers, in the page and its workers, between two counts. Each reading is good to about a megabyte, which gives the margin.';
  return section('Heap', text, ['Contestant', 'Bytes a member', 'Crowds'], rows);
}

function remarks({ notes, cells }: Run): string[] {
  const flaws = cells.flatMap((cell) => [
    ...(cell.disturbed ? [`${cellName(cell)}: CPU steal stayed above 5% in one round.`] : []),
    ...entriesOf(cell).flatMap(([name, { flaw }]) =>
      flaw ? [`${cellName(cell)}, ${labelOf(name)}: ${flaw}`] : [],
    ),
  ]);
  const all = [...notes, ...flaws];
  return all.length > 0 ? ['### Left out or not counted', all.map((remark) => `- ${remark}`).join('\n')] : [];
}

export function formatReport(run: Run): string {
  const { cells } = run;
  return [
    describeMachine(run),
    ...targets(cells),
    ...frameTimes(
      'Headline cells',
      cells.filter(({ headline }) => headline),
    ),
    ...frameTimes(
      'Other figures and counts',
      cells.filter(({ headline }) => !headline),
    ),
    ...work(cells),
    ...pictures(cells),
    ...heap(cells),
    ...remarks(run),
  ].join('\n\n');
}
