import { type ConfigurationName, GPU_NAMES, type GpuName } from '../configurations.ts';
import { HEIGHT, WIDTH } from '../layout.ts';
import { SCENES } from '../plan.ts';
import { type Cell, countedTime, fastestPeer, flawOf } from '../run/results.ts';
import { geometricMean, median, quantile } from '../statistics.ts';

const headlineCells = ({ against }: Target): number =>
  SCENES.filter(
    ({ group, configurations }) => group === 'headline' && (!against || configurations.includes(against)),
  ).flatMap(({ cameras }) => cameras).length;

/** How many times as fast as the fastest peer Rigstage is to be: as a geometric mean, and in its worst cell. */
export interface Target {
  readonly gpu: GpuName;
  readonly ours: ConfigurationName;
  /** By default the fastest peer in each cell. */
  readonly against?: ConfigurationName;
  readonly goal?: { readonly mean: number; readonly worst: number };
}

const USUAL = { mean: 3, worst: 1 };
export const TARGETS: readonly Target[] = [
  { gpu: 'real', ours: 'rigstage-webgpu' },
  { gpu: 'real', ours: 'rigstage-hardware' },
  { gpu: 'real', ours: 'rigstage-webgl2' },
  { gpu: 'swiftshader', ours: 'rigstage-webgpu', goal: { mean: 5, worst: 1.2 } },
  { gpu: 'swiftshader', ours: 'rigstage-hardware', goal: USUAL },
  { gpu: 'swiftshader', ours: 'rigstage-webgl2', goal: USUAL },
  { gpu: 'llvmpipe', ours: 'rigstage-webgl2', goal: USUAL },
];

/** The three.js entry is held against the ways that a three.js scene has of its own, in the cells that each draws. */
export const THREE_TARGETS: readonly Target[] = GPU_NAMES.flatMap((gpu): Target[] => [
  { gpu, ours: 'rigstage-three', against: 'instanced-mesh2', goal: { mean: 2.5, worst: 1 } },
  { gpu, ours: 'rigstage-three', against: 'three-webgl', goal: { mean: 8, worst: 1 } },
]);

const ratio = (a: number | undefined, b: number | undefined): number | undefined =>
  a === undefined || b === undefined ? undefined : a / b;

/** How many times as fast as the fastest peer in `peers` Rigstage is, if its time counts. */
export const leadOf = (
  cell: Cell,
  ours: ConfigurationName,
  peers: Cell | undefined = cell,
): number | undefined => ratio(fastestPeer(peers)?.time, countedTime(cell, ours));

export interface Score {
  readonly mean?: number;
  readonly worst?: number;
  readonly counted: number;
  readonly cells: number;
  /** Only if every cell counts. */
  readonly met: boolean;
}

export function score(all: readonly Cell[], target: Target, cells = headlineCells(target)): Score {
  const { gpu, ours, against, goal } = target;
  const lead = (cell: Cell): number | undefined =>
    against ? ratio(countedTime(cell, against), countedTime(cell, ours)) : leadOf(cell, ours);
  const leads = all.flatMap((cell) => (cell.gpu === gpu && cell.group === 'headline' && lead(cell)) || []);
  if (leads.length === 0) return { counted: 0, cells, met: false };
  const [mean, worst] = [geometricMean(leads), Math.min(...leads)];
  const met = !!goal && leads.length === cells && mean >= goal.mean && worst >= goal.worst;
  return { mean, worst, counted: leads.length, cells, met };
}

/** One of the other targets, for one configuration on one GPU. */
export interface Check {
  readonly title: string;
  readonly unit: 'x' | ' ms';
  readonly bound: { readonly least: number } | { readonly most: number };
  /** Undefined if it was not measured, or does not count. */
  readonly value: number | undefined;
}

/** The extreme of several values, all of which must be known. */
function extreme(
  pick: (...values: number[]) => number,
  values: readonly (number | undefined)[],
): number | undefined {
  return values.length > 0 && values.every((value) => value !== undefined) ? pick(...values) : undefined;
}

export function otherTargets(all: readonly Cell[], gpu: GpuName, ours: ConfigurationName): Check[] {
  const cells = all.filter((cell) => cell.gpu === gpu && cell.group !== 'custom');
  const find = (model: string, count: number, camera = 'whole', variant = 'plain'): Cell | undefined =>
    cells.find(
      (cell) =>
        cell.model === model && cell.count === count && cell.camera === camera && cell.variant === variant,
    );
  const time = (cell: Cell | undefined): number | undefined => cell && countedTime(cell, ours);
  const lead = (cell: Cell | undefined, peers = cell): number | undefined =>
    cell && peers && leadOf(cell, ours, peers);
  const across = (cell: Cell | undefined, peers: Cell | undefined): number | undefined =>
    peers && lead(cell, peers);
  const robots = (count: number) => find('robot', count)?.results[ours];
  const timings = cells.flatMap((cell) => {
    const timing = cell.results[ours]?.timing;
    return timing && !flawOf(cell, ours) ? [{ ...timing, cell }] : [];
  });
  const least = (title: string, bound: number, value: number | undefined): Check => ({
    title,
    unit: 'x',
    bound: { least: bound },
    value,
  });
  const most = (title: string, bound: number, value: number | undefined): Check => ({
    title,
    unit: 'x',
    bound: { most: bound },
    value,
  });
  const sides = [
    ['whole', 'whole crowd'],
    ['eye', 'eye level'],
  ];
  const withFeature = (title: string, count: number, variant: string): Check[] =>
    sides.map(([camera, words]) =>
      least(
        `${title}, ${words}: lead over the fastest peer's plain scene`,
        1,
        across(find('robot', count, camera, variant), find('robot', count, camera)),
      ),
    );
  const gains = cells
    .filter(({ group }) => group === 'headline' && ours === 'rigstage-webgpu')
    .flatMap((cell) => ratio(countedTime(cell, 'rigstage-hardware'), time(cell)) ?? []);
  return [
    least(
      "100,000 robots: lead over the fastest peer's 500",
      1,
      across(find('robot', 100_000), find('robot', 500)),
    ),
    least(
      "1,000,000 robots: lead over the fastest peer's 5,000",
      1,
      across(find('robot', 1_000_000), find('robot', 5000)),
    ),
    most(
      '10,000 humans: time over that of 1,000',
      3,
      ratio(time(find('human', 10_000)), time(find('human', 1000))),
    ),
    most(
      'Triangles over 2 a member in view plus 2 a pixel, in the worst cell',
      1,
      extreme(
        Math.max,
        timings.map(({ triangles, visible = 0 }) => triangles / (2 * (visible + WIDTH * HEIGHT))),
      ),
    ),
    most(
      'Adding 100,000 robots, to their first frame: time over that of 10,000',
      12,
      ratio(robots(100_000)?.firstFrame, robots(10_000)?.firstFrame),
    ),
    ...[1, 100, 200].map((count) =>
      least(`${count} at eye level: lead over the fastest peer`, 1, lead(find('robot', count, 'eye'))),
    ),
    ...sides.map(([camera, words]) =>
      least(`300 rigs that differ, ${words}: lead over three.js`, 4, lead(find('varied', 300, camera))),
    ),
    most(
      '95th percentile over the median, in the worst cell',
      1.5,
      extreme(
        Math.max,
        timings.map(({ frameTimes }) => quantile(frameTimes, 0.95) / median(frameTimes)),
      ),
    ),
    { ...most('Worker script at 100,000 robots', 1, robots(100_000)?.timing?.scriptTime), unit: ' ms' },
    ...withFeature('500 robots with shadows', 500, 'shadows'),
    ...withFeature('5,000 robots, a tenth mid-fade', 5000, 'fades'),
    least(
      "The defaults' gain over `rasterizer: 'hardware'`, in the headline cells",
      1.3,
      gains.length > 0 ? geometricMean(gains) : undefined,
    ),
  ];
}

export const gpusOf = (cells: readonly Cell[]): GpuName[] =>
  GPU_NAMES.filter((gpu) => cells.some((cell) => cell.gpu === gpu));
