import { mat4n as mat4 } from 'wgpu-matrix';
import { nameJoints } from '../../../rig/names.ts';
import type { Vec3 } from '../../../rig/rig.ts';
import { indicesByJoint } from '../../by-joint.ts';
import { preparePart } from '../../prepare.ts';
import type { Project } from '../../project.ts';
import { lacksPivot } from '../parent-joints.ts';
import { type Reparenting, reparent } from '../reparent.ts';
import { setPivots } from '../rest-edits.ts';
import { restWorlds } from '../rest-pose.ts';
import { suggestParents } from './suggest-parents.ts';
import { pivotSuggester, type Suggestion } from './suggest-pivot.ts';

/** What the search for each joint's pivot gave. */
export type Suggestions = ReadonlyMap<number, Suggestion | undefined>;

/** The share of the work that finding the parents takes. */
const PARENTING = 0.7;

const carriersOf = ({ parts }: Project): number[] => indicesByJoint(parts).flatMap((_, joint) => joint);

/** A skinned figure has its skeleton already. */
export const canRig = (project: Project): boolean =>
  carriersOf(project).length > 1 && project.parts.every(({ skin }) => !skin);

/** Whether the figure is as it came from its files: parts side by side, which all turn about the origin. */
export function isUnrigged(project: Project): boolean {
  const { joints, parts, clips } = project;
  return (
    canRig(project) &&
    clips.every(({ channels }) => channels.length === 0) &&
    carriersOf(project).every(
      (joint) => lacksPivot(project, joint) && !indicesByJoint(parts)[joints[joint].parent],
    )
  );
}

export const pointsOf = (found: Suggestions): Map<number, Vec3> =>
  new Map([...found].flatMap(([joint, suggestion]) => (suggestion ? [[joint, suggestion.point]] : [])));

/** A line for each reason why pivots did not go to where parts meet. A root's belongs at its base. */
export function describeMisses({ joints }: Project, found: Suggestions): string[] {
  const reasons = {
    none: 'no rigid part to go by, so the pivot stays where it was',
    apart: 'no contact with the parent, so the pivot is at the nearest point',
    base: 'no part above to meet, so the pivot is at the base',
  };
  const lines = Object.entries(reasons).flatMap(([basis, reason]) => {
    const missed = [...found.keys()].filter(
      (joint) =>
        (found.get(joint)?.basis ?? 'none') === basis && (basis !== 'base' || joints[joint].parent >= 0),
    );
    return missed.length > 0 ? `${nameJoints(joints, missed)}: ${reason}.` : [];
  });
  return lines.length > 0 ? [...lines, 'Move a pivot with the Pivot tool, or by numbers.'] : [];
}

/**
 * Parents all joints that have parts, and sets their pivots. At rest, nothing moves. Empty joints above all parts stay
 * there. It yields its progress, from 0 to 1, after every few milliseconds of work.
 */
export function* rigParts(
  project: Project,
): Generator<number, { project: Project; root: number; misses: string[] }> {
  const { joints } = project;
  const search = suggestParents(project, carriersOf(project));
  let step = search.next();
  for (; !step.done; step = search.next()) yield PARENTING * step.value;
  const parents = step.value;
  const [root] = parents.keys();
  if (root === undefined) throw new Error('Its parts have no surface. Parent the joints in their list.');
  for (let above = root; above >= 0; above = joints[above].parent)
    if (parents.has(above)) parents.set(root, joints[above].parent);

  const parented = reparent(
    project,
    [...parents].flatMap(([joint, parent]): Reparenting[] => {
      const old = joints[joint].parent;
      return parent === old ? [] : [[joint, parent, restWorlds(joints)[old] ?? mat4.identity()]];
    }),
  );
  const suggest = pivotSuggester(parented);
  const found = new Map<number, Suggestion | undefined>();
  for (const joint of carriersOf(project)) {
    found.set(joint, suggest(joint));
    yield PARENTING + ((1 - PARENTING) * found.size) / parents.size;
  }
  const rigged = setPivots(parented, pointsOf(found));
  for (const part of rigged.parts) {
    preparePart(part);
    yield 1;
  }
  found.delete(root);
  return { project: rigged, root, misses: describeMisses(rigged, found) };
}
