import type { Rig } from '../../rig.ts';
import { withFirstClip } from '../anatomy.ts';
import { ancestorsOf } from '../kinematics/ancestry.ts';
import { type Overrides, overrideMatches, overrideRoles } from '../match/overrides.ts';
import { type Humanoid, matchRoles } from '../roles.ts';
import { measureBody } from './body.ts';
import { findFrame } from './find/facing.ts';
import { type Figure, findFigure, hasLimbs } from './find/find-humanoid.ts';
import { linkBodies } from './link-bodies.ts';
import type { BodyPair } from './transfer-humanoid.ts';

/** The figure with other roles, if those still make a humanoid. */
function withRoles(rig: Rig, found: Figure | undefined, roles: Humanoid): Figure | undefined {
  if (!hasLimbs(roles)) return found;
  return found ? { ...found, roles } : findFigure(rig, { roles });
}

/**
 * Pairs two humanoids. A joint that `overrides` pairs with one that has a role takes that role, so they can also point
 * out a humanoid that was not found. `moving` are the source's joints that move, and `names` their namesakes.
 */
export function pairBodies(
  [sourceRig, targetRig]: readonly Rig[],
  [sourceFound, targetFound]: readonly (Figure | undefined)[],
  names: ReadonlyMap<number, number>,
  overrides: Overrides,
  moving: ReadonlySet<number>,
): (BodyPair & { readonly matches: Map<number, number> }) | undefined {
  const to = withRoles(
    targetRig,
    targetFound,
    overrideRoles(targetFound?.roles ?? {}, sourceFound?.roles ?? {}, overrides),
  );
  const hasRole = new Set(Object.values(sourceFound?.roles ?? {}));
  const reversed = [...overrides].flatMap(([from, joint]) =>
    hasRole.has(from) ? [] : [[joint, from] as const],
  );
  const from = withRoles(
    sourceRig,
    sourceFound,
    overrideRoles(sourceFound?.roles ?? {}, to?.roles ?? {}, reversed),
  );
  if (!from || !to) return undefined;
  const sampled = withFirstClip(targetRig);
  const source = measureBody(sourceRig, from, findFrame(sourceRig, sourceFound ?? from), 'source');
  const target = measureBody(sampled, to, findFrame(sampled, targetFound ?? to), 'target');

  const byRole = matchRoles(source.roles, target.roles);
  const links = linkBodies(source, target);
  for (const [joint, match] of byRole) if (overrides.get(joint) === -1) links.delete(match);
  const inBody = ancestorsOf(targetRig.joints, [...links.keys(), ...Object.values(target.roles)]);
  const roled = new Set(Object.values(source.roles));
  const isExtra = ([joint, match]: [number, number]): boolean =>
    moving.has(joint) &&
    !roled.has(joint) &&
    !inBody.has(match) &&
    target.tree.hints[match].kind !== 'control';
  const direct = new Map(
    [...overrides].map(([joint, match]) => [joint, byRole.get(joint) === match ? -1 : match]),
  );
  const extras = overrideMatches(new Map([...names].filter(isExtra)), direct);
  return {
    source,
    target,
    links,
    extras,
    matches: overrideMatches(new Map([...byRole, ...extras]), overrides),
  };
}
