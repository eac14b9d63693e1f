import { memoize } from '../memoize.ts';
import type { Joint, Part, Rig, Vec3 } from '../rig.ts';
import { findForward } from './humanoid/find/facing.ts';
import { findFigure } from './humanoid/find/find-humanoid.ts';
import type { Humanoid } from './roles.ts';

export interface Anatomy {
  readonly humanoid: Humanoid | null;
  /** The unit vector that the figure faces. */
  readonly forward: Vec3;
}

const known = /* @__PURE__ */ memoize((_: readonly Joint[]) => new WeakMap<readonly Part[], Anatomy>());

/** The rig as a model that takes motion. One of its own clips is enough to show how it stands. */
export function withFirstClip(rig: Rig): Rig {
  return { ...rig, clips: rig.clips.slice(0, 1) };
}

/** What a rig's joints are, and where it faces. It is found once for the same joints and parts, whatever the clips. */
export function anatomyOf(rig: Rig): Anatomy {
  let anatomy = known(rig.joints).get(rig.parts);
  if (anatomy) return anatomy;
  const sampled = withFirstClip(rig);
  const figure = findFigure(sampled);
  anatomy = {
    humanoid: figure ? Object.freeze(figure.roles) : null,
    forward: Object.freeze(findForward(sampled, figure)),
  };
  known(rig.joints).set(rig.parts, anatomy);
  return anatomy;
}
