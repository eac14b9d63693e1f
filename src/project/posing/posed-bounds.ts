import { mat4d as mat4 } from 'wgpu-matrix';
import { type Bind, rigidBind } from '../../rig/binds.ts';
import { boundBoxes } from '../../rig/bounds/bound-boxes.ts';
import { Box, sizeOf } from '../../rig/bounds/box.ts';
import { jointRanges } from '../../rig/bounds/joint-ranges.ts';
import type { Clip } from '../../rig/clip.ts';
import { createMaterial } from '../../rig/material.ts';
import { memoize } from '../../rig/memoize.ts';
import { type Bounds, createJoint, type Mesh, type Part, type Rig, type Skin } from '../../rig/rig.ts';
import { meshBounds } from '../rigging/part-bounds.ts';
import { restWorlds } from '../rigging/rest-pose.ts';
import { figureAt } from './figure-at.ts';

type Worlds = readonly (Float32Array | number[])[];

const BARE: Rig = { name: '', joints: [createJoint('', -1)], parts: [], clips: [] };

const skinBoxes = memoize((mesh: Mesh) =>
  memoize((skin: Skin) => {
    const part = { joint: 0, mesh: { ...mesh, targets: [] }, material: createMaterial(), skin };
    return boundBoxes({ ...BARE, parts: [part] }, jointRanges(BARE));
  }),
);

/** They are cached by mesh, so that a change of colour measures nothing again. */
function boxesOf({ joint, mesh, skin }: Part): (Bind & { readonly box: Bounds })[] {
  return skin ? skinBoxes(mesh)(skin) : [{ ...rigidBind(joint), box: meshBounds(mesh) }];
}

/** A box around what these joints move, or the whole figure; around their pivots if they move nothing. */
export function posedBounds(
  { parts }: Pick<Rig, 'parts'>,
  worlds: Worlds,
  joints?: ReadonlySet<number>,
): Bounds {
  const all = new Box();
  const matrix = mat4.create();
  for (const { joint, inverse, box } of parts.flatMap(boxesOf)) {
    if (joints?.has(joint) !== false) all.addTransformed(box, mat4.multiply(worlds[joint], inverse, matrix));
  }
  for (const joint of all.isEmpty ? (joints ?? worlds.keys()) : [])
    all.add(worlds[joint][12], worlds[joint][13], worlds[joint][14]);
  return all.toBounds();
}

const restOf = memoize((parts: Rig['parts']) =>
  memoize((joints: Rig['joints']) => posedBounds({ parts }, restWorlds(joints))),
);

export const boundsAtRest = ({ parts, joints }: Rig): Bounds => restOf(parts)(joints);

/** The shares of a clip at which the figure is measured. */
export const MEASURED_AT = Array.from({ length: 17 }, (_, step) => step / 16);

const measured = memoize((clip: Clip) =>
  memoize((parts: Rig['parts']) =>
    memoize((joints: Rig['joints']) => {
      const rig = { name: '', joints, parts, clips: [clip] };
      return memoize((share: number) => posedBounds(rig, figureAt(rig, share * clip.duration).worlds));
    }),
  ),
);

/** A box around the figure at a share of the rig's first clip. */
export function boundsInClip(rig: Rig, share: number): Bounds {
  const [clip] = rig.clips;
  return clip.tracks.length > 0 ? measured(clip)(rig.parts)(rig.joints)(share) : boundsAtRest(rig);
}

export function boundsThroughClip(rig: Rig): Bounds {
  const box = new Box();
  for (const { min, max } of MEASURED_AT.map((share) => boundsInClip(rig, share)))
    box.add(...min).add(...max);
  return box.toBounds();
}

/**
 * The floor lies at 0, or under a figure that reaches lower. Motion capture rests with its hips at 0,
 * but its clip lifts it onto the floor.
 */
export function floorOf(rig: Rig): { height: number; grid: number } {
  const rest = boundsAtRest(rig);
  const lowest = rest.min[1];
  const size = Math.max(...sizeOf(rest)) || 1;
  const isSunk = lowest < -0.2 * size;
  const isLifted = isSunk && boundsInClip(rig, 0).min[1] > lowest / 4;
  return { height: isLifted ? 0 : Math.min(lowest, 0), grid: 10 ** Math.floor(Math.log10(size / 1.5)) };
}
