// Motion from another skeleton, and the corrections of its joint map that a project keeps.

import type { Clip } from '../../rig/clip.ts';
import { withUniqueNames } from '../../rig/retarget/add-clips.ts';
import type { JointMap } from '../../rig/retarget/match/overrides.ts';
import type { Rig } from '../../rig/rig.ts';
import { joinMotionSources } from '../../rig/sources.ts';
import { clipFromRig } from '../from-rig.ts';
import type { Project, SavedJointMap } from '../project.ts';
import { withClips } from '../rigging/add-parts.ts';

type JointMaps = Project['jointMaps'];

/** Mixamo leaves the end joints out of some files, so a skeleton is known by nearly all of its names. */
const SAME_SKELETON = 0.75;

function isFor({ skeleton }: SavedJointMap, { joints }: Rig): boolean {
  const [saved, names] = [new Set(skeleton), new Set(joints.map(({ name }) => name))];
  return (
    [...names].filter((name) => saved.has(name)).length >= SAME_SKELETON * Math.max(saved.size, names.size)
  );
}

/** The corrections for the skeleton of `motion`, without those that name joints which either has not. */
export function correctionsFor(maps: JointMaps, motion: Rig, figure: Pick<Rig, 'joints'>): JointMap {
  const [sources, targets] = [motion, figure].map(({ joints }) => new Set(joints.map(({ name }) => name)));
  const saved = maps.find((map) => isFor(map, motion))?.joints ?? [];
  return Object.fromEntries(
    saved.filter(([source, target]) => sources.has(source) && (target === null || targets.has(target))),
  );
}

/** The maps, with these corrections in place of any for the skeleton of `motion`. */
export function withCorrections(maps: JointMaps, motion: Rig, corrections: JointMap): JointMaps {
  const others = maps.filter((map) => !isFor(map, motion));
  const joints = Object.entries(corrections);
  return joints.length > 0
    ? [{ skeleton: motion.joints.map(({ name }) => name), joints }, ...others]
    : others;
}

/** Appends the clips that were retargeted from `motion`, under names that are free, and credits its file. */
export function addMotion(project: Project, motion: Rig, clips: readonly Clip[]): Project {
  const named = withUniqueNames(clips, project, motion, []);
  return withClips({ ...project, ...joinMotionSources(project, motion) }, named.map(clipFromRig));
}
