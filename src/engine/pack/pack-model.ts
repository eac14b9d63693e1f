import { type BoundBox, boundBoxes } from '../../rig/bounds/bound-boxes.ts';
import { type Sphere, sphereAroundAllPoses } from '../../rig/bounds/bounding-sphere.ts';
import { sampleBounds } from '../../rig/bounds/bounds.ts';
import { type JointRange, jointRanges, withAnyWeights } from '../../rig/bounds/joint-ranges.ts';
import { RigstageError } from '../../rig/error.ts';
import type { Picture } from '../../rig/material.ts';
import { indexCount, vertexCount } from '../../rig/mesh-counts.ts';
import type { Rig } from '../../rig/rig.ts';
import { runAtOnce } from '../../rig/threads/time-slice.ts';
import { groundSpeeds } from '../../rig/travel/ground-speed.ts';
import type { DecodedPicture } from './decode-pictures.ts';
import { type Cut, packMesh } from './mesh/pack-mesh.ts';
import { VERTEX_BYTES } from './mesh/vertex-layout.ts';
import { MotionPacker } from './pack-motion.ts';
import type { PackedModel } from './packed-model.ts';
import { Palette } from './palette.ts';

/** WebGPU's default limits on a buffer, and on the part of one that a shader sees. */
const MAX_BUFFER_BYTES = 2 ** 28;
const MAX_BINDING_BYTES = 2 ** 27;

function checkLimit({ name }: Rig, what: string, amount: number, most: number): void {
  if (amount <= most) return;
  const [has, allowed] = [amount, most].map((number) => Math.floor(number).toLocaleString('en'));
  throw new RigstageError(
    'too-large',
    `${name} has ${has} ${what}; the most is ${allowed}. Simplify or split it.`,
  );
}

export function checkKeys(rig: Rig, bytes: number): void {
  checkLimit(rig, 'bytes of keys', bytes, MAX_BINDING_BYTES);
}

/** Boxes that also hold the morph weights that a member may be given. `boxes` hold those of the clips. */
export const cullingBoxes = (rig: Rig, boxes: BoundBox[], ranges: readonly JointRange[]): BoundBox[] =>
  rig.parts.some(({ mesh }) => mesh.targets?.length) ? boundBoxes(rig, withAnyWeights(ranges)) : boxes;

/** The rig's bounding sphere, if its motion is within what the GPU can take. */
export function checkedSphere(rig: Rig, boxes: readonly BoundBox[], ranges: readonly JointRange[]): Sphere {
  checkLimit(rig, 'joints times clips', rig.joints.length * rig.clips.length, MAX_BINDING_BYTES / 16);
  const boundingSphere = sphereAroundAllPoses(rig, boxes, ranges);
  checkLimit(rig, 'units of size', Math.hypot(...boundingSphere.centre) + boundingSphere.radius, 1e15);
  return boundingSphere;
}

export const durationsOf = ({ clips }: Rig): number[] => clips.map((clip) => Math.fround(clip.duration));

/** The steps of `packModel`. With `isEstimate`, the bounds are sampled only roughly. */
export function* packInSteps(
  rig: Rig,
  pictures: ReadonlyMap<Picture, DecodedPicture>,
  isEstimate = false,
  cut?: Cut,
): Generator<void, PackedModel> {
  const limit = (what: string, amount: number, most: number): void => checkLimit(rig, what, amount, most);
  const meshes = rig.parts.map((part) => part.mesh);
  limit(
    'vertices',
    meshes.reduce((sum, mesh) => sum + vertexCount(mesh), 0),
    MAX_BUFFER_BYTES / VERTEX_BYTES,
  );
  limit(
    'triangles',
    meshes.reduce((sum, mesh) => sum + indexCount(mesh) / 3, 0),
    MAX_BUFFER_BYTES / 12,
  );

  const ranges = jointRanges(rig);
  const boxes = boundBoxes(rig, ranges);
  const boundingSphere = checkedSphere(rig, cullingBoxes(rig, boxes, ranges), ranges);
  yield;
  const palette = new Palette(rig, boxes);
  limit('binds and morph weights', palette.firstBindEntry + palette.binds.length, 0xffff);
  const { rest, animated } = yield* sampleBounds(rig, boxes, isEstimate);
  yield;
  const packer = new MotionPacker(rig, palette);
  packer.pack(rig, boundingSphere, rest);
  checkKeys(rig, 16 * packer.rows.count);
  yield;
  const mesh = yield* packMesh(rig, palette, ranges, pictures, cut);
  limit('bytes of morph targets', mesh.morphs.byteLength, MAX_BINDING_BYTES);
  return {
    ...mesh,
    name: rig.name,
    motion: packer.finish(),
    // A view would take its whole buffer to the other worker.
    binds: palette.binds.map(({ joint, inverse }) => ({ joint, inverse: inverse.slice() })),
    durations: durationsOf(rig),
    speeds: groundSpeeds(rig, rest),
    restBounds: rest,
    bounds: animated,
    boundingSphere,
  };
}

/** Compiles a checked rig into the arrays that the GPU reads. `pictures` are those that could be decoded. */
export function packModel(rig: Rig, pictures: ReadonlyMap<Picture, DecodedPicture> = new Map()): PackedModel {
  return runAtOnce(packInSteps(rig, pictures));
}
