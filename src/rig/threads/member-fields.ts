/** What can be set of a member, and how many numbers each takes. A run of edits names a field by its place here. */
export const MEMBER_FIELDS = {
  positions: 3,
  rotations: 4,
  eulers: 3,
  headings: 1,
  scales: 3,
  tints: 3,
  visible: 1,
  speeds: 1,
  clips: 1,
  timeOffsets: 1,
  times: 1,
} as const;

export type MemberField = keyof typeof MEMBER_FIELDS;
export const FIELD_NAMES = Object.keys(MEMBER_FIELDS) as MemberField[];

/**
 * Edits travel end to end in one array of floats. Each is a header (crowd, field, first member, count and stride)
 * and then its values. The stride is the field's size, or 0 when all the members share one value.
 */
export const EDIT_HEADER = 5;

/**
 * One thing in which a crowd's members can differ from their model, with a number for each member. Edits name a crowd's
 * columns by the numbers that follow the fields'.
 */
export interface Column {
  /** A colour is its three sRGB bytes, red lowest. A colour or a morph weight of -1 is the model's own. */
  readonly kind: 'colors' | 'parts' | 'morphs' | 'opacities';
  /** Of a material, a part or a morph target. */
  readonly name: string;
  /** For a part that only some members show. */
  readonly isHiddenAtFirst?: boolean;
}

/** The `count` members from `first` on or, if there is a list, the `count` members in that. */
export interface ChosenMembers {
  readonly first: number;
  readonly count: number;
  readonly members?: Uint32Array;
}

/** Visits them as runs of neighbours. `index` is the place of a run's first member among the chosen. */
export function forEachRun(
  { first, count, members }: ChosenMembers,
  visit: (first: number, count: number, index: number) => void,
): void {
  if (!members) visit(first, count, 0);
  for (let start = 0, end = 1; members && start < count; end++) {
    if (members[end] === members[end - 1] + 1) continue;
    visit(members[start], end - start, start);
    start = end;
  }
}
