import {
  checkChoice,
  checkFields,
  checkLength,
  checkNumber,
  checkPositive,
  refuse,
} from '../../rig/check/check-value.ts';
import type { Rig, Vec3 } from '../../rig/rig.ts';
import { FIELD_NAMES, MEMBER_FIELDS, type MemberField } from '../../rig/threads/member-fields.ts';
import type { RootMotion } from '../../rig/threads/movement-options.ts';
import { checkCount, copyFloats, countIn, refuseName } from '../options/arguments.ts';
import type { CrowdSetup, GlideOrder, PlayOrder, PlayStyle } from '../protocol.ts';
import { APPEARANCE_VALUES, toColumnValues } from './appearance-values.ts';
import { copyValues, type MemberSelection, type MemberValues, toChosen } from './member-values.ts';

export interface CrowdOptions extends MemberValues {
  /** By default 1, or as many as `positions` has. */
  readonly count?: number;
  /** A name or an index, or null for the rest pose. By default the first clip. */
  readonly clip?: string | number | null;
  /** True by default. Otherwise a clip holds its last pose. */
  readonly loop?: boolean;
  /** Whether it casts shadows, and whether they fall on it, while the stage has them. Each is true by default. */
  readonly castShadow?: boolean;
  readonly receiveShadow?: boolean;
  /** `'keep'` by default. */
  readonly rootMotion?: RootMotion;
}

export interface PlayOptions extends MemberSelection {
  /** Seconds of cross-fade from whatever shows now. 0 by default. */
  readonly fade?: number;
  /** By default as the crowd was added. */
  readonly loop?: boolean;
  /** Seconds into the clip at which every member starts it, even if it shows already. */
  readonly time?: number;
  /** By default as the crowd was added. */
  readonly rootMotion?: RootMotion;
  /** Plays the clip once, and then fades back to what played before. */
  readonly oneShot?: boolean;
  /** A joint's name or index. The clip plays on it and those below it, over what the rest plays. */
  readonly from?: string | number;
  /** Adds what the clip has changed since its start to what plays. */
  readonly additive?: boolean;
}

/** Give `seconds` or `speed`. */
export interface GlideOptions {
  /** How long every member takes. */
  readonly seconds?: number;
  /** Units a second, so that each member takes its own time. */
  readonly speed?: number;
  /** Whether members turn about Y until the model's `forward` points where they go. False by default. */
  readonly face?: boolean;
  /** The member that the first goal is for. 0 by default. */
  readonly first?: number;
  /** The member that each goal is for, in place of `first`. */
  readonly members?: ArrayLike<number>;
}

/** The index of one of a rig's clips or joints, from its name or its index. */
export function indexIn(
  rig: Rig,
  things: 'clips' | 'joints',
  wanted: string | number,
  place = things.slice(0, -1),
): number {
  const list = rig[things];
  const index = typeof wanted === 'number' ? wanted : list.findIndex(({ name }) => name === wanted);
  if (list[index]) return index;
  refuseName(
    place,
    rig,
    list.map(({ name }) => name),
    wanted,
  );
}

const ROOT_MOTIONS = [undefined, 'keep', 'inPlace', 'move'] as const;

const clipIndex = (rig: Rig, clip: string | number | null): number =>
  clip === null ? -1 : indexIn(rig, 'clips', clip);

export function toShadowing({
  castShadow = true,
  receiveShadow = true,
}: CrowdOptions): Required<CrowdSetup>['shadows'] {
  checkChoice(castShadow, 'castShadow', [true, false]);
  checkChoice(receiveShadow, 'receiveShadow', [true, false]);
  return { castShadow, receiveShadow };
}

export function toCrowdSetup(rig: Rig, options: CrowdOptions): CrowdSetup {
  checkFields(options, 'options', [
    'count',
    'clip',
    'loop',
    'castShadow',
    'receiveShadow',
    'rootMotion',
    ...FIELD_NAMES,
    ...APPEARANCE_VALUES,
  ]);
  const {
    positions,
    clip = rig.clips.length > 0 ? 0 : null,
    loop = true,
    count = positions?.length !== undefined ? Math.ceil(positions.length / 3) : 1,
  } = options;
  const rootMotion = checkChoice(options.rootMotion, 'rootMotion', ROOT_MOTIONS);
  checkCount(count, 'count');
  checkChoice(loop, 'loop', [true, false]);
  const arrays: Partial<Record<MemberField, Float32Array>> = {};
  copyValues(options, count, rig.clips.length, (field, given) => {
    const size = MEMBER_FIELDS[field];
    if (given < count && (field === 'positions' || field === 'timeOffsets'))
      refuse(`${field}.length`, `${size * count} (${size} for each member)`, size * given);
    arrays[field] = new Float32Array(size * given);
    return arrays[field];
  });
  return {
    ...arrays,
    count,
    loop,
    shadows: toShadowing(options),
    rootMotion: rootMotion === 'keep' ? undefined : rootMotion,
    clip: clipIndex(rig, clip),
    columns: toColumnValues(rig, options, count),
  };
}

/** `crowd` gives the defaults. */
export function toPlayOrder(
  rig: Rig,
  clip: string | number | null,
  options: PlayOptions,
  crowd: { readonly count: number; readonly loop: boolean },
): [PlayOrder, PlayStyle | false] {
  const range = toChosen(options, crowd.count, [
    'fade',
    'loop',
    'time',
    'rootMotion',
    'oneShot',
    'from',
    'additive',
  ]);
  const { fade = 0, time, rootMotion, oneShot = false, from, additive = false } = options;
  const { loop = crowd.loop && !oneShot } = options;
  checkNumber(fade, 'fade', 0);
  for (const [name, value] of Object.entries({ oneShot, additive })) checkChoice(value, name, [true, false]);
  checkChoice(loop, oneShot ? 'loop, with oneShot,' : 'loop', oneShot ? [false] : [true, false]);
  checkChoice(rootMotion, 'rootMotion', ROOT_MOTIONS);
  const layer = from === undefined ? (additive ? -1 : undefined) : indexIn(rig, 'joints', from, 'from');
  if (rootMotion && layer !== undefined) refuse('rootMotion', 'left out of a layer', rootMotion);
  if (time !== undefined) checkNumber(time, 'time');
  const isStyled = rootMotion || oneShot || layer !== undefined;
  return [
    { ...range, fade, loop, time, clip: clipIndex(rig, clip) },
    isStyled && { rootMotion, oneShot, layer, additive },
  ];
}

/** `total` is the crowd's count. The model works out its `forward` when first asked, so only `face` asks. */
export function toGlide(
  goals: ArrayLike<number>,
  options: GlideOptions,
  total: number,
  model: { readonly forward: Vec3 },
): [Float32Array, GlideOrder] {
  checkFields(options, 'options', ['seconds', 'speed', 'face', 'first', 'members']);
  const chosen = toChosen(options, total, Object.keys(options));
  const { seconds, speed, face = false } = options;
  if (speed === undefined) checkNumber(seconds, 'seconds, without a speed,', 0);
  else if (seconds === undefined) checkPositive(speed, 'speed');
  else refuse('seconds', 'left out when there is a speed', seconds);
  checkChoice(face, 'face', [true, false]);
  const count = countIn(goals, 'goals', 3, chosen.count);
  if (chosen.members) checkLength(goals, 'goals', 3 * chosen.count, '3 for each of members');
  const floats = copyFloats(goals, 'goals', new Float32Array(3 * count));
  return [
    floats,
    { ...chosen, count, face: face && model.forward, seconds: seconds ?? 0, speed: speed ?? Infinity },
  ];
}
