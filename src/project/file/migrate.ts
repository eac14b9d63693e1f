// Version 2 adds fields to version 1, and bounds its numbers.
import type { Project } from '../project.ts';
import { LARGEST, LATEST } from './schema.ts';

/**
 * A number that version 1's studio could make is brought within its bound. It took typed numbers up to 1e9, which
 * sizes and scales multiply, and times as a model had them. A larger one is damage, and is left to be refused.
 */
const clampTo = (most: number, mostMade: number) => (value: number) =>
  Math.abs(value) > most && Math.abs(value) <= mostMade ? Math.sign(value) * most : value;
const clampSize = clampTo(LARGEST, 1e27);
const clampTime = clampTo(LATEST, 1e13);

/** A `*` stands for each item of an array. */
const CLAMPED = {
  'joints.*.translation.*': clampSize,
  'joints.*.scale.*': clampSize,
  'parts.*.offset.*': clampSize,
  'parts.*.stretch.*': clampSize,
  'lighting.lights.*.position.*': clampSize,
  'clips.*.duration': clampTime,
  'clips.*.loop.*': clampTime,
  'tempo.firstBeat': clampTime,
};

function changeAt(owner: unknown, [step, ...rest]: string[], change: (value: number) => number): void {
  if (!(owner instanceof Object)) return;
  const fields = owner as Record<string, unknown>;
  for (const key of step === '*' ? Object.keys(fields) : [step]) {
    const value = fields[key];
    if (rest.length > 0) changeAt(value, rest, change);
    else if (typeof value === 'number') fields[key] = change(value);
  }
}

/** Makes the parsed JSON of version 1, which has not been checked yet, that of version 2. */
export function migrateDocument(document: object): void {
  Object.assign(document, { jointMaps: [], gltf: [] });
  for (const [path, clamp] of Object.entries(CLAMPED)) changeAt(document, path.split('.'), clamp);
}

/** The same for the keys, in a project that has just been read and that nothing else holds yet. */
export function migrateKeys({ clips }: Project): void {
  const curves = clips.flatMap(({ channels, camera }) =>
    [...channels.map(({ curve }) => curve), camera ?? []].flat(),
  );
  for (const { times, values, slopes } of curves) {
    for (let i = 0; i < times.length; i++) times[i] = clampTime(times[i]);
    for (const numbers of [values, slopes ?? []])
      for (let i = 0; i < numbers.length; i++) numbers[i] = clampSize(numbers[i]);
  }
}
