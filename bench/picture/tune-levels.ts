import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { ConfigurationName, GpuName } from '../configurations.ts';
import { failuresOf, type Measures } from './picture-test.ts';

/** Pixels of error that a level may show, from full detail up, each a fifth more than the last. */
const TOLERANCES = [
  0,
  ...Array.from({ length: 31 }, (_, step) => Number((0.05 * 2 ** (step / 4)).toPrecision(3))),
];
/** Neighbouring steps often choose the same levels, and errors can cancel, so a search looks past one failure. */
const LOOK_AHEAD = 2;
const FILE = join(import.meta.dirname, 'tolerances.json');

export interface Tuned {
  readonly tolerance: number;
  readonly measures: Measures;
}

type Test = (tolerance: number) => Promise<Measures>;
const passes = ({ measures }: Tuned): boolean => failuresOf(measures, true).length === 0;

/** The first tolerance that passes, from `start` down. At worst that is full detail. */
export async function verifyLevels(start: number, test: Test): Promise<Tuned> {
  for (let tolerance = start; ; tolerance = TOLERANCES.findLast((lower) => lower < tolerance) ?? 0) {
    const tuned = { tolerance, measures: await test(tolerance) };
    if (passes(tuned) || tolerance === 0) return tuned;
  }
}

/** The largest tolerance that passes. The search starts at `guess`, if there is one, and else bisects. */
export async function tuneLevels(guess: number | undefined, test: Test): Promise<Tuned> {
  const known = new Map<number, Measures>();
  const remembered: Test = async (tolerance) => {
    const measures = known.get(tolerance) ?? (await test(tolerance));
    known.set(tolerance, measures);
    return measures;
  };
  const at = async (tolerance: number): Promise<Tuned> => ({
    tolerance,
    measures: await remembered(tolerance),
  });
  let [passing, failing] = [0, TOLERANCES.length];
  while (guess === undefined && failing - passing > 1) {
    const middle = (passing + failing) >> 1;
    if (passes(await at(TOLERANCES[middle]))) passing = middle;
    else failing = middle;
  }
  let best = await verifyLevels(guess ?? TOLERANCES[passing], remembered);
  let failures = 0;
  for (const tolerance of TOLERANCES.filter((higher) => higher > best.tolerance)) {
    const tuned = await at(tolerance);
    if (passes(tuned)) [best, failures] = [tuned, 0];
    else if (++failures === LOOK_AHEAD) break;
  }
  return best;
}

/** By cell, and then by GPU and peer. */
type Tolerances = Record<string, Record<string, number>>;
const read = async (): Promise<Tolerances> => JSON.parse(await readFile(FILE, 'utf8'));

/** The peers share their levels. So one that was not tuned on this GPU starts from the cell's largest tolerance. */
export async function storedTolerance(
  cell: string,
  gpu: GpuName,
  name: ConfigurationName,
): Promise<number | undefined> {
  const ofCell = (await read())[cell];
  return ofCell && (ofCell[`${gpu} ${name}`] ?? Math.max(...Object.values(ofCell)));
}

export async function storeTolerance(
  cell: string,
  gpu: GpuName,
  name: ConfigurationName,
  tolerance: number,
): Promise<void> {
  const all = await read();
  all[cell] = { ...all[cell], [`${gpu} ${name}`]: tolerance };
  await writeFile(FILE, `${JSON.stringify(all, null, 2)}\n`);
}
