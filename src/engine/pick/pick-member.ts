import { mat4d as mat4, quatd as quat, vec3d as vec3 } from 'wgpu-matrix';
import { type BoundBox, boundBoxes } from '../../rig/bounds/bound-boxes.ts';
import { Box } from '../../rig/bounds/box.ts';
import { jointRanges } from '../../rig/bounds/joint-ranges.ts';
import { memoize } from '../../rig/memoize.ts';
import type { Rig, Vec3 } from '../../rig/rig.ts';
import { samplePose, type WeightedClip, worldMatrices } from '../../rig/sample/sample-pose.ts';
import { cameraAxes, DEFAULT_CAMERA, moved } from '../../view/camera.ts';
import type { CrowdState } from '../members/crowd-state.ts';
import { advanceLayers, clipOf, LAYERS, weightOf } from '../members/layers.ts';
import { Field, MEMBER_WORDS, MemberRecords } from '../members/member-records.ts';
import { advancePlacement } from '../members/placement.ts';
import { pickPart } from './pick-part.ts';
import { crossesBox, enterSphere, type Segment } from './ray-tests.ts';

export interface MemberHit {
  readonly joint: number;
  readonly part: number;
  readonly point: Vec3;
  /** Of the triangle that was hit: of length 1, on the side that faces the eye. */
  readonly normal: Vec3;
  readonly distance: number;
}

const record = new MemberRecords(1);

const boxesOf = memoize((rig: Rig): BoundBox[][] => {
  const ranges = jointRanges(rig);
  return rig.parts.map((part) => boundBoxes({ ...rig, parts: [part] }, ranges));
});

/** Copies a member's record into `record` as it would be at `time`, and gives its matrix from model to world. */
function loadMember({ records, model }: CrowdState, member: number, time: number): Float64Array {
  const { floats } = record;
  record.words.set(records.words.subarray(member * MEMBER_WORDS, (member + 1) * MEMBER_WORDS));
  const elapsed = record.elapsed(0, time);
  advancePlacement(record, 0, elapsed);
  advanceLayers(record, 0, elapsed, model.durations);
  const matrix = mat4.translation(floats.subarray(Field.position));
  mat4.rotateY(matrix, (floats[Field.turn] * Math.PI) / 180, matrix);
  mat4.multiply(matrix, mat4.fromQuat(quat.normalize(record.readRotation(0, quat.create()))), matrix);
  return mat4.scale(matrix, floats.subarray(Field.scale), matrix);
}

function clipsShown({ clips }: Rig): WeightedClip[] {
  return Array.from({ length: LAYERS }, (_, layer) => ({
    clip: clips[clipOf(record.words[Field.layers + layer])] ?? { name: '', duration: 0, tracks: [] },
    time: record.floats[Field.times + layer],
    weight: weightOf(record.words[Field.layers + layer]),
  }));
}

/** Poses one member on the CPU, and finds where the segment first meets it. */
export function pickMember(
  crowd: CrowdState,
  rig: Rig,
  member: number,
  time: number,
  segment: Segment,
): MemberHit | undefined {
  const placement = loadMember(crowd, member, time);
  const { centre, radius } = crowd.model.boundingSphere;
  const [x, y, z] = vec3.transformMat4([...centre], placement);
  if (enterSphere(segment, x, y, z, radius * record.stretch(0)) === Infinity) return undefined;

  const { origin, direction } = segment;
  const { right, up } = cameraAxes({ ...DEFAULT_CAMERA, eye: [0, 0, 0], target: direction });
  const toRay = mat4.lookAt([0, 0, 0], [...direction], [...up]);
  mat4.multiply(mat4.translate(toRay, vec3.negate([...origin]), toRay), placement, toRay);
  const pose = samplePose(rig, clipsShown(rig));
  const joints = worldMatrices(rig, pose).map((world) => mat4.multiply(toRay, world));
  const matrix = mat4.create();
  let hit: MemberHit | undefined;
  boxesOf(rig).forEach((boxes, index) => {
    const part = rig.parts[index];
    const bounds = new Box();
    for (const { joint, inverse, box } of boxes)
      bounds.addTransformed(box, mat4.multiply(joints[joint], inverse, matrix));
    const own: Segment = {
      origin: [0, 0, 0],
      direction: [0, 0, -1],
      near: segment.near,
      far: hit?.distance ?? segment.far,
    };
    if (bounds.isEmpty || !crossesBox(own, bounds)) return;
    const found = pickPart(part, (joint) => joints[joint], pose[part.joint].weights, own);
    if (!found) return;
    const { distance, joint } = found;
    const [across, upward, back] = moved([0, 0, 0], found.normal, 1 / Math.hypot(...found.normal));
    const normal = moved(moved(moved([0, 0, 0], right, across), up, upward), direction, -back);
    hit = { joint, part: index, point: moved(origin, direction, distance), normal, distance };
  });
  return hit;
}
