import { checkChoice, checkNumber, checkObject, refuse } from '../../rig/check/check-value.ts';
import { memoize } from '../../rig/memoize.ts';
import { materialName, partNames, targetNames } from '../../rig/part-names.ts';
import type { Rig } from '../../rig/rig.ts';
import type { Column } from '../../rig/threads/member-fields.ts';
import { type Color, packColor } from '../../view/color.ts';
import { copyFloats, countIn, refuseName } from '../options/arguments.ts';
import { toRgba } from '../options/colors.ts';

/** How members in a row differ from their model. Each array is as in `MemberValues`. */
export interface AppearanceValues {
  /** By the material's name: sRGB from 0 to 1, three each, in place of its colour. */
  readonly colors?: Readonly<Record<string, ArrayLike<number>>>;
  /** By the part's name: whether each shows it. */
  readonly parts?: Readonly<Record<string, ArrayLike<boolean | number>>>;
  /** By the morph target's name: a weight from 0 to 1 each, in place of the clips'. */
  readonly morphs?: Readonly<Record<string, ArrayLike<number>>>;
  /** From 0 to 1. */
  readonly opacities?: ArrayLike<number>;
}

/** The same for one member. `null` gives a colour or a weight back to the model. */
export interface AppearanceChanges {
  readonly colors?: Readonly<Record<string, Color | null>>;
  readonly parts?: Readonly<Record<string, boolean>>;
  readonly morphs?: Readonly<Record<string, number | null>>;
  readonly opacity?: number;
}

export type ColumnValues = [Column, Float32Array];

const NAMED = ['colors', 'parts', 'morphs'] as const;
export const APPEARANCE_VALUES = [...NAMED, 'opacities'];
export const APPEARANCE_CHANGES = [...NAMED, 'opacity'];

/** For each name that a rig answers to, those of the columns. A part answers to its mesh's name too. */
const namesOf = memoize((rig: Rig): Record<(typeof NAMED)[number], Map<string, string[]>> => {
  const each = (names: string[]): [string, string[]][] => names.map((name) => [name, [name]]);
  const parts = partNames(rig);
  const meshes = new Map<string, string[]>();
  rig.parts.forEach(({ mesh: { name } }, index) => {
    if (name) meshes.get(name)?.push(parts[index]) ?? meshes.set(name, [parts[index]]);
  });
  return {
    colors: new Map(each(rig.parts.map(materialName))),
    parts: new Map([...each(parts), ...meshes, ...each(parts)]),
    morphs: new Map(each(rig.parts.flatMap(targetNames))),
  };
});

type Convert = (kind: Column['kind'], given: never, place: string) => Float32Array;

function toColumns(
  rig: Rig,
  fields: AppearanceValues | AppearanceChanges,
  opacity: 'opacity' | 'opacities',
  convert: Convert,
): ColumnValues[] {
  const columns: ColumnValues[] = [];
  for (const kind of NAMED) {
    const { [kind]: given = {} } = fields;
    checkObject(given, kind);
    for (const [name, value] of Object.entries(given)) {
      const known = namesOf(rig)[kind];
      const names =
        known.get(name) ?? refuseName(`a name in ${kind}`, rig, [...known.keys()].filter(Boolean), name);
      const floats = convert(kind, value as never, `${kind}.${name}`);
      for (const name of new Set(names)) columns.push([{ kind, name }, floats]);
    }
  }
  const given = (fields as Record<string, never>)[opacity];
  if (given !== undefined)
    columns.push([{ kind: 'opacities', name: '' }, convert('opacities', given, opacity)]);
  return columns;
}

/** Checks and copies values for at most `most` members. */
export function toColumnValues(rig: Rig, values: AppearanceValues, most: number): ColumnValues[] {
  return toColumns(rig, values, 'opacities', (kind, given: ArrayLike<number>, place) => {
    const count = countIn(given, place, kind === 'colors' ? 3 : 1, most);
    const floats = copyFloats(given, place, new Float32Array(given.length));
    const wrong = kind === 'parts' ? -1 : floats.findIndex((value) => value < 0 || value > 1);
    if (wrong >= 0) refuse(`${place}[${wrong}]`, 'from 0 to 1', given[wrong]);
    return kind === 'colors'
      ? new Float32Array(count).map((_, member) => packColor(floats, 3 * member))
      : floats;
  });
}

/** Checks one value for each name that is given. */
export function toColumnChanges(rig: Rig, changes: AppearanceChanges): ColumnValues[] {
  return toColumns(rig, changes, 'opacity', (kind, given, place) => {
    if (kind === 'parts') return Float32Array.of(Number(checkChoice(given, place, [true, false])));
    if (given === null && kind !== 'opacities') return Float32Array.of(-1);
    return Float32Array.of(
      kind === 'colors' ? packColor(toRgba(given, place)) : checkNumber(given, place, 0, 1),
    );
  });
}
