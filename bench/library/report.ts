import { median } from '../statistics.ts';
import type { firstFrame, movingCost, stall } from './measures.ts';
import { type Finding, LARGER } from './survey/take-survey.ts';

export interface Result {
  readonly title: string;
  readonly isPeer: boolean;
  readonly starts: Awaited<ReturnType<typeof firstFrame>>[];
  readonly moving: Awaited<ReturnType<typeof movingCost>>[];
  readonly stalls: Awaited<ReturnType<typeof stall>>[];
  /** For three.js, it is of `rigstage/three`. */
  readonly survey: Finding[];
}

export interface Run {
  readonly date: string;
  readonly setting: string;
  readonly results: readonly Result[];
}

const MOST_KILOBYTES = 90;
const MOST_MOVING_MILLISECONDS = 1;
const MOST_TASK_MILLISECONDS = 50;

const formatTable = (rows: readonly string[][]): string =>
  rows.map((cells) => `| ${cells.join(' | ')} |`).join('\n');
const formatNumber = (value: number, digits: number): string =>
  value.toLocaleString('en', { minimumFractionDigits: digits, maximumFractionDigits: digits });

/** The worst run's, since what is fetched just before the frame can vary. */
const kilobytes = ({ starts }: Result): number =>
  Math.max(...starts.map(({ scripts }) => scripts.reduce((sum, { gzipped }) => sum + gzipped, 0))) / 1000;
const start = ({ starts }: Result): number => median(starts.map(({ milliseconds }) => milliseconds));
const busy = (result: Result): number => median(result.moving.map(({ moving }) => moving));
const moving = (result: Result): number => median(result.moving.map(({ moving, empty }) => moving - empty));
const stalled = (field: keyof Result['stalls'][number]) => (result: Result) =>
  median(result.stalls.map((run) => run[field]));

function formatComparison(results: readonly Result[]): string {
  const peerStart = Math.min(...results.filter(({ isPeer }) => isPeer).map(start));
  const row = (
    title: string,
    read: (result: Result) => number,
    digits: number,
    target?: [words: string, meets: (value: number) => boolean],
  ): string[] => [
    title,
    ...results.map((result) => {
      const missed = target && !result.isPeer && !target[1](read(result));
      return formatNumber(read(result), digits) + (missed ? ' (missed)' : '');
    }),
    target?.[0] ?? '',
  ];
  const rows = [
    ['', ...results.map(({ title }) => title), 'Target'],
    ['---', ...results.map(() => '---:'), '---'],
    row('Gzipped script before the crowd shows, kB', kilobytes, 1, [
      `At most ${MOST_KILOBYTES}`,
      (value) => value <= MOST_KILOBYTES,
    ]),
    row('Time until the crowd shows, ms', start, 0, [
      'No later than three.js',
      (value) => value <= peerStart,
    ]),
    row("Moving 100,000 members: the page's thread, ms a frame", moving, 2, [
      `Under ${MOST_MOVING_MILLISECONDS}`,
      (value) => value < MOST_MOVING_MILLISECONDS,
    ]),
    row('The same, with what the browser spends on an empty frame', busy, 2),
    row('Longest wait between frames before a long load, ms', stalled('before'), 0),
    row('Longest wait between frames during it, ms', stalled('during'), 0),
    row('The load itself, ms', stalled('load'), 0),
  ];
  return formatTable(rows);
}

/** Each cell has a figure for each back end, and one for the three.js entry if that has the feature. */
function formatSurvey(results: readonly Result[]): string {
  const rows = results[0].survey.map(({ title, size, unit }) => {
    const findings = results.flatMap(({ survey }) => survey.filter((finding) => finding.title === title));
    const cell = (read: (finding: Finding) => number, digits = 0): string =>
      findings.map((finding) => formatNumber(read(finding), digits)).join(' / ');
    const blocks = findings.some(({ longestTask }) => longestTask >= MOST_TASK_MILLISECONDS);
    return [
      `${title}: ${formatNumber(size, 0)} ${unit}`,
      cell(({ small }) => small),
      cell(({ large }) => large),
      cell(({ small, large }) => large / small, 1),
      cell(({ longestTask }) => longestTask) + (blocks ? ' (missed)' : ''),
    ];
  });
  return formatTable([
    [
      'WebGPU / WebGL2 / in three.js',
      'Small, ms',
      `${LARGER} times larger, ms`,
      'Growth',
      'Longest page task, ms',
    ],
    ['---', '---:', '---:', '---:', '---:'],
    ...rows,
  ]);
}

export function formatReport({ date, setting, results }: Run): string {
  const comparison = results[0].starts.length > 0 ? [formatComparison(results)] : [];
  return [...comparison, formatSurvey(results), `${date.slice(0, 10)}. ${setting}`].join('\n\n');
}
