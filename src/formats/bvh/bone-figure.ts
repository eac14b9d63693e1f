// Something to see for a file that has no mesh: a tapered bone from each joint to each child, and a ball at each joint.
import { mat4 } from 'wgpu-matrix';
import { Box, sizeOf } from '../../rig/bounds/box.ts';
import { createMaterial } from '../../rig/material.ts';
import type { Mesh, Part, Rig, Skin, Vec3 } from '../../rig/rig.ts';
import { samplePose, worldMatrices } from '../../rig/sample/sample-pose.ts';
import type { BvhJoint } from './hierarchy.ts';
import { ICOSAHEDRON_INDICES, ICOSAHEDRON_POINTS } from './icosahedron.ts';

const BONE_LOOK = createMaterial({ color: [0.93, 0.9, 0.83], specular: [0.2, 0.2, 0.2] });
const BALL_LOOK = createMaterial({ color: [1, 0.48, 0.2], specular: [0.45, 0.45, 0.45], shininess: 48 });
/** Vertex 0 is the base, 1 to 4 go round the waist, and 5 is the tip. */
const BONE_INDICES = new Uint32Array([1, 2, 3, 4].flatMap((i) => [0, (i % 4) + 1, i, i, (i % 4) + 1, 5]));
/** How far along a bone its waist is. */
const WAIST = 0.18;
/** A waist's radius is this share of its bone's length, and at most that share of the figure's size. */
const [GIRTH, MAX_GIRTH] = [0.2, 0.028];
/** Of the radius of the stoutest bone that starts at the joint. */
const BALL_SIZE = 0.62;

type BoneJoint = Pick<BvhJoint, 'parent' | 'offset' | 'ends'>;

interface Bone {
  readonly joint: number;
  /** The tip follows this joint, so that a bone stretches to a child that has position channels. */
  readonly tipJoint: number;
  readonly offset: Vec3;
  readonly length: number;
}

function listBones(joints: readonly BoneJoint[]): Bone[] {
  const bones: Bone[] = [];
  const add = (joint: number, tipJoint: number, offset: Vec3): void => {
    const length = Math.sqrt(offset[0] ** 2 + offset[1] ** 2 + offset[2] ** 2);
    if (joint >= 0 && length > 0) bones.push({ joint, tipJoint, offset, length });
  };
  joints.forEach(({ parent, offset, ends }, joint) => {
    add(parent, joint, offset);
    for (const end of ends) add(joint, joint, end);
  });
  return bones;
}

/** Room for copies of a shape, in which each vertex follows one joint. */
function allocate(
  copies: number,
  vertices: number,
  pattern: Uint32Array,
): Required<Pick<Mesh, 'positions' | 'indices' | 'influences'>> {
  const indices = new Uint32Array(copies * pattern.length);
  for (let copy = 0, at = 0; copy < copies; copy++) {
    for (let i = 0; i < pattern.length; i++) indices[at++] = copy * vertices + pattern[i];
  }
  const weights = new Float32Array(4 * copies * vertices);
  for (let i = 0; i < weights.length; i += 4) weights[i] = 1;
  const influences = { joints: new Uint16Array(weights.length), weights };
  return { positions: new Float32Array(3 * copies * vertices), indices, influences };
}

function meshBones(bones: readonly Bone[], origins: readonly Vec3[], radii: readonly number[]): Mesh {
  const mesh = allocate(bones.length, 6, BONE_INDICES);
  bones.forEach(({ joint, tipJoint, offset, length }, bone) => {
    const [x, y, z] = [offset[0] / length, offset[1] / length, offset[2] / length];
    const level = Math.sqrt(x * x + y * y);
    const across =
      level > 0.1 ? [-y / level, x / level, 0] : [z / Math.hypot(x, z), 0, -x / Math.hypot(x, z)];
    const [a, b, c] = across;
    const beside = [y * c - z * b, z * a - x * c, x * b - y * a];
    for (let corner = 0; corner < 6; corner++) {
      const vertex = 6 * bone + corner;
      const along = corner === 0 ? 0 : corner === 5 ? 1 : WAIST;
      const out = along === WAIST ? radii[bone] * (corner > 2 ? -1 : 1) : 0;
      const side = corner % 2 === 1 ? across : beside;
      for (let i = 0; i < 3; i++)
        mesh.positions[3 * vertex + i] = origins[joint][i] + along * offset[i] + out * side[i];
      mesh.influences.joints[4 * vertex] = corner === 5 ? tipJoint : joint;
    }
  });
  return mesh;
}

function meshBalls(radii: ReadonlyMap<number, number>, origins: readonly Vec3[]): Mesh {
  const mesh = allocate(radii.size, ICOSAHEDRON_POINTS.length / 3, ICOSAHEDRON_INDICES);
  const { positions, influences } = mesh;
  const normals = new Float32Array(positions.length);
  let vertex = 0;
  for (const [joint, radius] of radii) {
    const [x, y, z] = origins[joint];
    normals.set(ICOSAHEDRON_POINTS, 3 * vertex);
    for (let i = 0; i < ICOSAHEDRON_POINTS.length; i += 3, vertex++) {
      positions[3 * vertex] = x + radius * ICOSAHEDRON_POINTS[i];
      positions[3 * vertex + 1] = y + radius * ICOSAHEDRON_POINTS[i + 1];
      positions[3 * vertex + 2] = z + radius * ICOSAHEDRON_POINTS[i + 2];
      influences.joints[4 * vertex] = joint;
    }
  }
  return { ...mesh, normals };
}

function bindAtRest(origins: readonly Vec3[]): Skin {
  const inverseBinds = new Float32Array(16 * origins.length);
  origins.forEach((origin, joint) => {
    for (let i = 0; i < 4; i++) inverseBinds[16 * joint + 5 * i] = 1;
    for (let i = 0; i < 3; i++) inverseBinds[16 * joint + 12 + i] = -origin[i];
  });
  return { joints: origins.map((_, joint) => joint), inverseBinds };
}

/** `origins` are the joints' places at rest, in the model's space. */
export function createBoneFigure(
  joints: readonly BoneJoint[],
  origins: readonly Vec3[],
  skin = bindAtRest(origins),
): Part[] {
  const bones = listBones(joints);
  const box = new Box();
  for (const { joint, offset } of bones) {
    const [x, y, z] = origins[joint];
    box.add(x, y, z).add(x + offset[0], y + offset[1], z + offset[2]);
  }
  const size = Math.max(...sizeOf(box));
  const boneRadii = bones.map(({ length }) => Math.min(GIRTH * length, MAX_GIRTH * size));
  // Joints with no bones at all, such as a lone marker, are still shown.
  const ballRadii = new Map(bones.length > 0 ? [] : joints.map((_, joint) => [joint, 1]));
  bones.forEach(({ joint }, bone) => {
    ballRadii.set(joint, Math.max(ballRadii.get(joint) ?? 0, BALL_SIZE * boneRadii[bone]));
  });
  const balls = { joint: 0, mesh: meshBalls(ballRadii, origins), material: BALL_LOOK, skin };
  if (bones.length === 0) return [balls];
  return [{ joint: 0, mesh: meshBones(bones, origins, boneRadii), material: BONE_LOOK, skin }, balls];
}

/** The rig, with bones to see if it has no mesh. */
export function withBoneFigure(rig: Rig): Rig {
  if (rig.parts.length > 0 || rig.joints.length === 0) return rig;
  const worlds = worldMatrices(rig, samplePose(rig));
  const origins = worlds.map((world): Vec3 => [world[12], world[13], world[14]]);
  const joints = rig.joints.map(({ parent }, joint): BoneJoint => {
    const [x, y, z] = origins[joint].map((place, axis) => place - (origins[parent]?.[axis] ?? 0));
    return { parent, offset: [x, y, z], ends: [] };
  });
  const inverseBinds = Float32Array.from(
    worlds.flatMap((world) => [...mat4.inverse(world)].map((value) => (Number.isFinite(value) ? value : 0))),
  );
  return { ...rig, parts: createBoneFigure(joints, origins, { joints: [...worlds.keys()], inverseBinds }) };
}
