import { median } from '../statistics.ts';
import type { Steps } from './driver.ts';
import type { Edit } from './edits.ts';
import type { Cost } from './trace.ts';
import { PART_COUNTS, type PartTimes } from './workloads/many-parts.ts';

/** All that was measured at one size. */
export interface Result {
  readonly title: string;
  readonly idle: Record<Edit['input'], Steps>;
  readonly edits: Record<string, Steps & Pick<Edit, 'input'>>;
  readonly jobs: Record<string, Cost>;
}

export interface Run {
  readonly date: string;
  readonly setting: string;
  readonly results: readonly Result[];
  /** For each of `PART_COUNTS`. */
  readonly parts: readonly PartTimes[];
}

const MOST_FOR_AN_EDIT = 8;
const MOST_FOR_A_TASK = 50;
/** How many times as long ten times the parts may take. */
const MOST_GROWTH = 12;

const judged = (value: number, limit: number, digits: number): string =>
  value.toFixed(digits) + (value < limit ? '' : ' (missed)');

function table(head: readonly string[], rows: readonly (readonly string[])[]): string {
  const lines = [head, head.map((_, column) => (column === 0 ? '---' : '---:')), ...rows];
  return lines.map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

export function formatReport({ date, setting, results, parts }: Run): string {
  const editCells = (name: string, { idle, edits }: Result): string[] => {
    const { costs, onTime, later, input } = edits[name];
    const own = median(idle[input].costs);
    return [
      judged(median(costs) - own, MOST_FOR_AN_EDIT, 1),
      (Math.max(...costs) - own).toFixed(1),
      later.toFixed(0),
      `${onTime} of ${costs.length}`,
    ];
  };
  const edits = table(
    [
      `An input, ms (target: under ${MOST_FOR_AN_EDIT})`,
      ...results.flatMap(({ title }) => [`${title}: median`, 'Worst', 'Put off', 'By the next frame']),
    ],
    [
      ...Object.keys(results[0].edits).map((name) => [
        name,
        ...results.flatMap((one) => editCells(name, one)),
      ]),
      ...(['pointer', 'key'] as const).map((input) => [
        `The driver's ${input} alone`,
        ...results.flatMap(({ idle }) => [
          median(idle[input].costs).toFixed(1),
          '',
          idle[input].later.toFixed(0),
          '',
        ]),
      ]),
    ],
  );
  const tasks = table(
    [
      `A job (target: no task of ${MOST_FOR_A_TASK} ms)`,
      ...results.flatMap(({ title }) => [`${title}: seconds`, 'Longest task, ms']),
    ],
    Object.keys(results[0].jobs).map((name) => [
      name,
      ...results.flatMap(({ jobs }) => [
        jobs[name].seconds.toFixed(1),
        judged(jobs[name].longest, MOST_FOR_A_TASK, 0),
      ]),
    ]),
  );
  const growth = table(
    [
      'Many parts, seconds',
      ...PART_COUNTS.map((count) => `${count.toLocaleString('en')} parts`),
      `Second over first (target: under ${MOST_GROWTH})`,
    ],
    Object.keys(parts[0] ?? {}).map((name) => [
      name,
      ...parts.map((times) => times[name].toFixed(2)),
      judged(parts[1][name] / parts[0][name], MOST_GROWTH, 1),
    ]),
  );
  return `${edits}\n\n${tasks}\n\n${growth}\n\n${date.slice(0, 10)}. ${setting}`;
}
