import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import {
  CONFIGURATION_NAMES,
  CONFIGURATIONS,
  type ConfigurationName,
  GPUS,
  type GpuName,
  isPeer,
} from '../configurations.ts';
import { failuresOf, type Measures } from '../picture/picture-test.ts';
import { SCENES } from '../plan.ts';
import { updateDocs } from '../publish.ts';
import {
  type Cell,
  cellName,
  entriesOf,
  fastestPeer,
  flawOf,
  type Result,
  type Results,
} from '../run/results.ts';
import { median, quantile } from '../statistics.ts';
import { NONE, rounded, section, times, whole } from '../tables.ts';
import { drawChart } from './chart.ts';
import { type Check, gpusOf, otherTargets, score, TARGETS, THREE_TARGETS } from './targets.ts';

const CHART = 'images/performance.svg';

const labelOf = (name: ConfigurationName): string => CONFIGURATIONS[name].label;
const signed = (value: number, digits: number): string => `${value > 0 ? '+' : ''}${value.toFixed(digits)}`;
const percent = (share?: number): string => (share === undefined ? NONE : `${signed(100 * share, 1)}%`);
const optional = (value?: number): string => (value === undefined ? NONE : rounded(value));

/** The median and, given enough frames, the 95th percentile. */
function formatTime({ timing }: Result): string {
  if (!timing) return NONE;
  const { frameTimes } = timing;
  return (
    rounded(median(frameTimes)) + (frameTimes.length >= 10 ? ` (${rounded(quantile(frameTimes, 0.95))})` : '')
  );
}

function formatMeasures(measures: Measures, name: ConfigurationName): string[] {
  const { area, colour, ssim, flicker } = measures;
  const failures = failuresOf(measures, isPeer(name));
  return [
    percent(area),
    `${percent(colour)} (${percent(measures.plainColour)})`,
    ssim.map((change) => (change === null ? NONE : signed(change, 3))).join(' '),
    percent(flicker),
    failures.length > 0 ? `FAILS on ${failures.join(', ')}` : 'passes',
  ];
}

/** For the terminal: a line for each configuration, with all that was measured. */
export function describeCell(cell: Cell): string {
  const lines = entriesOf(cell).flatMap(([name, result]) => {
    const { timing, measures, tolerance, error, firstFrame } = result;
    const [area, colour, ssim, flicker, verdict] = measures ? formatMeasures(measures, name) : [];
    const parts = [
      timing &&
        `${formatTime(result)} ms in ${timing.frameTimes.length} frames, ${whole(timing.triangles)} triangles`,
      timing?.impostors && `${whole(timing.impostors)} impostors`,
      timing?.extraFrames && `${timing.extraFrames} drawn twice and left out`,
      firstFrame && `first frame ${whole(firstFrame)} ms`,
      tolerance !== undefined && `levels at ${tolerance} px`,
      measures && `area ${area}, colour ${colour}, SSIM ${ssim}, flicker ${flicker}: ${verdict}`,
      error && `broke down: ${error}`,
    ].filter(Boolean);
    return parts.length > 0 ? [`  ${name.padEnd(18)}${parts.join('; ')}`] : [];
  });
  return [`${cellName(cell)}, on ${GPUS[cell.gpu]}`, ...lines].join('\n');
}

function describeMachines({ date, machines, versions }: Results): string {
  const apis = Object.values(machines).flatMap(({ webgpu, webgl2 }) =>
    Object.entries({ WebGPU: webgpu, WebGL2: webgl2 }).flatMap(([name, api]) =>
      api ? [`- ${name}: ${api.adapter}. Waiting for it adds about ${rounded(api.wait)} ms to a frame.`] : [],
    ),
  );
  const [machine] = Object.values(machines);
  const peers = Object.entries(versions).map((pair) => pair.join(' '));
  return [
    `Measured by \`npm run bench\` on ${date.slice(0, 10)}.\n`,
    `- ${machine?.processor}; ${machine?.browser}.`,
    ...apis,
    `- Peers: ${peers.join(', ')}.`,
  ].join('\n');
}

function headlineTargets(cells: readonly Cell[]): string[] {
  const rows = [...TARGETS, ...THREE_TARGETS]
    .filter(({ gpu }) => gpusOf(cells).includes(gpu))
    .map((target) => {
      const { mean, worst, counted, cells: total, met } = score(cells, target);
      const { goal } = target;
      const verdict = goal
        ? [`${goal.mean}x, no cell under ${goal.worst}x`, met ? 'yes' : 'no']
        : [NONE, NONE];
      return [
        labelOf(target.ours) + (target.against ? `, against ${labelOf(target.against)}` : ''),
        GPUS[target.gpu],
        times(mean),
        times(worst),
        `${counted} of ${total}`,
        ...verdict,
      ];
    });
  return section(
    'The lead',
    'How many times as fast Rigstage is as the fastest peer, or the one named, in each headline cell. The mean is geometric.',
    ['Configuration', 'On', 'Mean', 'Worst cell', 'Cells that count', 'Target', 'Met'],
    rows,
  );
}

function furtherTargets(cells: readonly Cell[]): string[] {
  const columns = TARGETS.filter(
    ({ gpu, ours }) => ours !== 'rigstage-hardware' && gpusOf(cells).includes(gpu),
  );
  const checks = columns.map(({ gpu, ours }) => otherTargets(cells, gpu, ours));
  const format = ({ value, unit, bound }: Check): string => {
    if (value === undefined) return NONE;
    const met = 'least' in bound ? value >= bound.least : value <= bound.most;
    return `${rounded(value)}${unit}${met ? '' : ', missed'}`;
  };
  const rows = (checks[0] ?? []).map(({ title, unit, bound }, row) => [
    title,
    'least' in bound ? `At least ${bound.least}${unit}` : `At most ${bound.most}${unit}`,
    ...checks.map((column) => format(column[row])),
  ]);
  return section(
    'Other targets',
    "The peers draw no shadows and no fades, so those scenes are held against the peers' plain ones. A dash is not measured, or does not count.",
    ['Measure', 'Target', ...columns.map(({ gpu, ours }) => `${labelOf(ours)}, on ${GPUS[gpu]}`)],
    rows,
  );
}

function frameTimes(cells: readonly Cell[], gpu: GpuName): string[] {
  const names = CONFIGURATION_NAMES.filter((name) => cells.some(({ results }) => results[name]?.timing));
  const rows = cells.map((cell) => [
    cellName(cell),
    ...names.map((name) => {
      const text = formatTime(cell.results[name] ?? {});
      if (text !== NONE && flawOf(cell, name)) return `~~${text}~~`;
      return fastestPeer(cell)?.name === name ? `**${text}**` : text;
    }),
  ]);
  const text =
    'Milliseconds until the GPU has finished: the median and, given ten frames or more, the 95th percentile. The fastest peer is bold. A time that is struck out does not count.';
  return section(`Frame times on ${GPUS[gpu]}`, text, ['Cell', ...names.map(labelOf)], rows);
}

/** A row for each of Rigstage's results and the fastest peer's, as far as `row` gives one. */
function rowsOf(
  cells: readonly Cell[],
  row: (result: Result, name: ConfigurationName) => string[] | undefined,
): string[][] {
  return cells.flatMap((cell) =>
    entriesOf(cell).flatMap(([name, result]) => {
      const entries = !isPeer(name) || fastestPeer(cell)?.name === name ? row(result, name) : undefined;
      return entries ? [[cellName(cell), labelOf(name), ...entries]] : [];
    }),
  );
}

function work(cells: readonly Cell[], gpu: GpuName): string[] {
  return section(
    `Work a frame on ${GPUS[gpu]}`,
    "These depend little on the device, and so are the best forecast for another. Rigstage's script runs in its worker. An impostor counts as two triangles.",
    [
      'Cell',
      'Configuration',
      'Script, ms',
      'Bytes uploaded',
      'Draw calls',
      'Members in view',
      'Impostors',
      'Triangles',
    ],
    rowsOf(cells, ({ timing }) => {
      if (!timing) return undefined;
      const { scriptTime, uploadedBytes, drawCalls, visible, impostors, triangles } = timing;
      return [rounded(scriptTime), ...[uploadedBytes, drawCalls, visible, impostors, triangles].map(whole)];
    }),
  );
}

function pictures(cells: readonly Cell[], gpu: GpuName): string[] {
  return section(
    `The picture test on ${GPUS[gpu]}`,
    'The worst of each measure. Area and colour are against the reference, with the colour of the plain full-detail frame in brackets. SSIM, by quarter from the top, and flicker are against that frame.',
    ['Cell', 'Configuration', 'Tolerance, px', 'Area', 'Colour', 'SSIM', 'Flicker', 'Verdict'],
    rowsOf(
      cells,
      ({ measures, tolerance }, name) => measures && [optional(tolerance), ...formatMeasures(measures, name)],
    ),
  );
}

function startAndHeap(cells: readonly Cell[], gpu: GpuName): string[] {
  return section(
    `First frame and heap on ${GPUS[gpu]}`,
    'The time runs from `addCrowd` on a new stage to the end of the first frame. The heap is that of the page and its workers.',
    ['Cell', 'Configuration', 'First frame, ms', 'Heap, MB'],
    rowsOf(cells, ({ firstFrame, heapBytes }) =>
      firstFrame ? [whole(firstFrame), optional(heapBytes && heapBytes / 1e6)] : undefined,
    ),
  );
}

function remarks(cells: readonly Cell[]): string[] {
  const all = cells.flatMap((cell) =>
    entriesOf(cell).flatMap(([name, { disturbed }]) => {
      const remark = flawOf(cell, name) ?? (disturbed ? 'CPU steal stayed above 5% in one round' : undefined);
      return remark ? [`- ${cellName(cell)}, ${labelOf(name)}, on ${GPUS[cell.gpu]}: ${remark}`] : [];
    }),
  );
  return all.length > 0 ? ['### Not counted, or in doubt', all.join('\n')] : [];
}

/** The cells of the plan, in its order, whichever was measured first. */
function planned({ cells }: Results): Cell[] {
  return SCENES.flatMap(({ group, cameras, ...scene }) =>
    cameras.flatMap((camera) =>
      cells.filter((cell) => cell.group === group && cellName(cell) === cellName({ ...scene, camera })),
    ),
  );
}

export function formatSummary(results: Results): string {
  const cells = planned(results);
  return [...headlineTargets(cells), ...furtherTargets(cells)].join('\n\n');
}

export async function writeDocs(results: Results): Promise<void> {
  const cells = planned(results);
  if (cells.length === 0) throw new Error('There are no stored results to write the docs from.');
  const byGpu = [frameTimes, pictures, work, startAndHeap].flatMap((table) =>
    gpusOf(cells).flatMap((gpu) =>
      table(
        cells.filter((cell) => cell.gpu === gpu),
        gpu,
      ),
    ),
  );
  await writeFile(join(import.meta.dirname, '../../docs', CHART), drawChart(cells));
  const chart = `![Rigstage's lead over the fastest peer in each headline cell](${CHART})`;
  await updateDocs('performance', [chart, ...headlineTargets(cells)].join('\n\n'));
  const tables = [describeMachines(results), ...furtherTargets(cells), ...byGpu, ...remarks(cells)];
  await updateDocs('performance/crowds', tables.join('\n\n'));
}
