import {
  checkChoice,
  checkDirection,
  checkFields,
  checkIndex,
  checkNumber,
  refuse,
} from '../../rig/check/check-value.ts';
import type { Quaternion, Vec3 } from '../../rig/rig.ts';
import {
  type ChosenMembers,
  FIELD_NAMES,
  MEMBER_FIELDS,
  type MemberField,
} from '../../rig/threads/member-fields.ts';
import type { Color } from '../../view/color.ts';
import { checkCount, copyFloats, countIn } from '../options/arguments.ts';
import { toRgb } from '../options/colors.ts';
import { APPEARANCE_CHANGES, type AppearanceChanges, type AppearanceValues } from './appearance-values.ts';

/** Values for members in a row, in arrays or typed arrays, which stay the caller's. */
export interface MemberValues extends AppearanceValues {
  /** xyz each. */
  readonly positions?: ArrayLike<number>;
  /** A quaternion, xyzw, each. */
  readonly rotations?: ArrayLike<number>;
  /** A rotation as degrees about X, then about the Y and the Z that this leaves. */
  readonly eulers?: ArrayLike<number>;
  /** A rotation as degrees about Y, one each. 90 turns +Z to +X. */
  readonly headings?: ArrayLike<number>;
  /** xyz each. A negative value mirrors. */
  readonly scales?: ArrayLike<number>;
  /** sRGB from 0 to 1, three each. A tint multiplies the model's colours. */
  readonly tints?: ArrayLike<number>;
  readonly visible?: ArrayLike<boolean | number>;
  /** 1 is a clip's own pace; below 0 it runs backwards. */
  readonly speeds?: ArrayLike<number>;
  /** The index of a clip each, which shows at once. */
  readonly clips?: ArrayLike<number>;
  /** Seconds into a clip at which each member starts it. A change moves the member's playhead by as much. */
  readonly timeOffsets?: ArrayLike<number>;
  /** Seconds into its clip at which each member's playhead stands now. */
  readonly times?: ArrayLike<number>;
}

/** One member's values, which mean what they do in `MemberValues`. */
export interface MemberChanges extends AppearanceChanges {
  readonly position?: Vec3 | ArrayLike<number>;
  readonly rotation?: Quaternion | ArrayLike<number>;
  readonly euler?: Vec3 | ArrayLike<number>;
  readonly heading?: number;
  /** One number scales evenly. */
  readonly scale?: number | Vec3 | ArrayLike<number>;
  readonly tint?: Color | ArrayLike<number>;
  readonly visible?: boolean;
  readonly speed?: number;
  /** A name or an index. */
  readonly clip?: string | number;
  readonly timeOffset?: number;
  readonly time?: number;
}

/** Some of a crowd's members. By default, all. */
export interface MemberRange {
  /** 0 by default. */
  readonly first?: number;
  /** By default the rest. */
  readonly count?: number;
}

/** A range of members, or a list. */
export interface MemberSelection extends MemberRange {
  /** Their numbers, in any order, in place of `first` and `count`. */
  readonly members?: ArrayLike<number>;
}

/** Gives the room for a field's values. `count` is the number of members that they are given for. */
type Reserve = (field: MemberField, count: number) => Float32Array;

const SINGULARS = FIELD_NAMES.map((field) => field.replace(/s$/, '') as keyof MemberChanges);
const CHANGES = [...SINGULARS, ...APPEARANCE_CHANGES];

/** `total` is the crowd's count. `others` are the fields that may stand beside the range's. */
export function toRange(
  range: MemberRange,
  total: number,
  others: readonly string[] = [],
): Required<MemberRange> {
  checkFields(range, 'options', ['first', 'count', ...others]);
  const { first = 0 } = range;
  checkCount(first, 'first');
  checkNumber(first, 'first', 0, total);
  const { count = total - first } = range;
  checkCount(count, 'count');
  checkNumber(count, 'count', 0, total - first);
  return { first, count };
}

/** The same for a range or a list. */
export function toChosen(
  selection: MemberSelection,
  total: number,
  others: readonly string[] = [],
): ChosenMembers {
  const range = toRange(selection, total, ['members', ...others]);
  const { members, first = selection.count } = selection;
  if (members === undefined) return range;
  if (first !== undefined) refuse('first and count', 'left out when there are members', first);
  const count = countIn(members, 'members', 1, total);
  const copy = Uint32Array.from(members, (member) => checkIndex(member, 'each of members', total, 'members'));
  return { first: 0, count, members: copy };
}

/** Checks and copies values for at most `most` members. */
export function copyValues(values: MemberValues, most: number, clipCount: number, reserve: Reserve): void {
  for (const field of FIELD_NAMES) {
    const given = values[field];
    if (given === undefined) continue;
    const floats = copyFloats(
      given,
      field,
      reserve(field, countIn(given, field, MEMBER_FIELDS[field], most)),
    );
    for (let i = 0; field === 'rotations' && i < floats.length; i += 4) {
      if (!(floats[i] || floats[i + 1] || floats[i + 2] || floats[i + 3]))
        refuse(`rotation ${i / 4}`, 'a quaternion of some length', [0, 0, 0, 0]);
    }
    const wrong =
      field === 'clips' ? floats.findIndex((clip) => clip % 1 !== 0 || clip < 0 || clip >= clipCount) : -1;
    if (wrong >= 0) checkIndex(floats[wrong], `clips[${wrong}]`, clipCount, 'clips');
  }
}

/** Checks and copies one value for each field that is given. */
export function copyChanges(
  changes: MemberChanges,
  clipIndex: (clip: string | number) => number,
  reserve: (field: MemberField) => Float32Array,
): void {
  checkFields(changes, 'the changes', CHANGES);
  FIELD_NAMES.forEach((field, index) => {
    const name = SINGULARS[index];
    const given = changes[name];
    if (given === undefined) return;
    const floats = reserve(field);
    if (name === 'clip') floats[0] = clipIndex(given as string);
    else if (name === 'tint' && typeof given === 'string') floats.set(toRgb(given, name, 1));
    else if (floats.length === 1 || (name === 'scale' && typeof given === 'number')) {
      if (name === 'visible') checkChoice(given, name, [true, false]);
      else checkNumber(given, name);
      floats.fill(Number(given));
    } else {
      const list = given as ArrayLike<number>;
      if (list?.length !== floats.length) refuse(name, `an array of ${floats.length} numbers`, given);
      copyFloats(list, name, floats);
      if (name === 'rotation') checkDirection([...floats], name, 4);
    }
  });
}
