import { type ColumnMap, oneAxisMap, twoAxisMap } from '../../formats/poses/column-map.ts';
import { ANGLE_ORDER, AXES, addressesOf } from '../keys/channels.ts';
import { freshName } from '../names.ts';
import type { Project, ProjectClip, SavedColumnMap } from '../project.ts';

export type NamedMap = readonly [title: string, columns: ColumnMap];

/** A course's programs have 20 columns with one axis a joint, and one of these counts with two. */
const TWO_AXIS_WIDTHS = [24, 40];
const PAIRS = ['yx', 'xy', 'yz', 'zy', 'xz', 'zx'] as const;

/** Cut, or filled up with columns that turn nothing. */
export function withWidth(columns: ColumnMap, width: number): ColumnMap {
  return Array.from({ length: width }, (_, column) => columns[column] ?? []);
}

/** The usual ways to assign columns to joints in their order. Without a `width`, as wide as the joints need. */
export function presetMaps(joints: number, width?: number): NamedMap[] {
  const single = (['z', 'y', 'x'] as const).map(
    (axis): NamedMap => [`One axis a joint: ${axis.toUpperCase()}`, oneAxisMap(joints, AXES[axis])],
  );
  const double = PAIRS.map((pair): NamedMap => {
    const [first, second] = [...pair] as (keyof typeof AXES)[];
    const title = `Two axes a joint: ${first.toUpperCase()}, ${second.toUpperCase()}`;
    return [title, twoAxisMap(joints, AXES[first], AXES[second])];
  });
  return [...single, ...double].map(([title, columns]) => [
    title,
    withWidth(columns, width ?? columns.length),
  ]);
}

/** A column for each angle that the clip keys, and three for a joint that it turns by quaternions. */
export function mapOfClip({ joints }: Project, clip: ProjectClip): ColumnMap {
  return joints.flatMap((_, joint) => {
    const addresses = addressesOf(clip, joint);
    const axes = addresses.some(({ property }) => property === 'rotation')
      ? ANGLE_ORDER
      : addresses.flatMap((address) => (address.property === 'angle' ? [address.axis] : []));
    return axes.map((axis) => [{ joint, axis, sign: 1 as const }]);
  });
}

/** A map that the project does not keep yet, under a name that it does not use. */
export function newMap({ columnMaps }: Project, columns: ColumnMap, secondsPerRow = 1): SavedColumnMap {
  const name = freshName('My map', new Set(columnMaps.map((map) => map.name)));
  return { name, columns, secondsPerRow };
}

/** The likeliest map for rows this wide: the last one used with such rows, or else a preset. */
export function mapForRows(project: Project, width: number): SavedColumnMap {
  const joints = project.joints.length;
  const hasTwoAxes = width === 2 * joints || (width !== joints && TWO_AXIS_WIDTHS.includes(width));
  return (
    project.columnMaps.find(({ columns }) => columns.length === width) ??
    newMap(project, withWidth(hasTwoAxes ? twoAxisMap(joints) : oneAxisMap(joints), width))
  );
}

/** The map to write a clip through: the last one used, or else one that holds all its turns. */
export function mapForClip(project: Project, clip: ProjectClip): SavedColumnMap {
  const own = mapOfClip(project, clip);
  return project.columnMaps[0] ?? newMap(project, own.length > 0 ? own : oneAxisMap(project.joints.length));
}

export function sameColumns(a: ColumnMap, b: ColumnMap): boolean {
  return a.length === b.length && a.every((turns, column) => spell(turns) === spell(b[column]));
}

const spell = (turns: ColumnMap[number]): string =>
  turns.map(({ joint, axis, sign }) => [joint, ...axis, sign].join()).join(';');

/** Keeps the map as the last one used, in place of any of its name. */
export function saveMap(project: Project, map: SavedColumnMap): Project {
  if (project.columnMaps[0] === map) return project;
  return { ...project, columnMaps: [map, ...project.columnMaps.filter(({ name }) => name !== map.name)] };
}
