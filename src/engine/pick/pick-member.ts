import { mat4d as mat4, quatd as quat, vec3d as vec3 } from 'wgpu-matrix';
import { type BoundBox, boundBoxes } from '../../rig/bounds/bound-boxes.ts';
import { Box } from '../../rig/bounds/box.ts';
import { jointRanges, withAnyWeights } from '../../rig/bounds/joint-ranges.ts';
import { memoize } from '../../rig/memoize.ts';
import { targetNames } from '../../rig/part-names.ts';
import type { Rig, Vec3 } from '../../rig/rig.ts';
import { samplePose, type WeightedClip, worldMatrices } from '../../rig/sample/sample-pose.ts';
import { cameraAxes, DEFAULT_CAMERA, moved } from '../../view/camera.ts';
import type { CrowdState } from '../members/crowd-state.ts';
import { Animation, advanceLayers, clipOf, LAYERS, weightOf } from '../members/layers.ts';
import { PLACEMENT_WORDS, Placement } from '../members/placement/placement-records.ts';
import { type Records, TimedRecords } from '../members/records.ts';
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

const boxesOf = memoize((rig: Rig): BoundBox[][] => {
  const ranges = withAnyWeights(jointRanges(rig));
  return rig.parts.map((part) => boundBoxes({ ...rig, parts: [part] }, ranges));
});

/** Makes `copy` hold one member's record, which can then be advanced without a trace. */
function copyRecord<Copy extends Records>(copy: Copy, { words, layout }: Records, member: number): Copy {
  copy.resize(1);
  copy.words.set(words.subarray(member * layout.words, (member + 1) * layout.words));
  return copy;
}

/** A member's matrix from model to world at `time`, as `PlacementRecords.locate` finds it. */
export function placementAt(
  { placement }: CrowdState,
  member: number,
  time: number,
  isDrawn = false,
): Float64Array {
  const at = member * PLACEMENT_WORDS;
  const place = placement.locate(member, time, new Float64Array(4), isDrawn);
  const matrix = mat4.translation(place);
  mat4.rotateY(matrix, (place[3] * Math.PI) / 180, matrix);
  mat4.multiply(matrix, mat4.fromQuat(quat.normalize(placement.readRotation(at, quat.create()))), matrix);
  return mat4.scale(matrix, placement.floats.subarray(at + Placement.scale), matrix);
}

function clipsAt({ clips, model }: CrowdState, rig: Rig, member: number, time: number): WeightedClip[] {
  if (clips.records.count === 0) return [];
  const record = copyRecord(new TimedRecords(clips.records.layout), clips.records, member);
  advanceLayers(record, 0, time, model.durations);
  return Array.from({ length: LAYERS }, (_, layer) => ({
    clip: rig.clips[clipOf(record.words[Animation.layers + layer])] ?? { name: '', duration: 0, tracks: [] },
    time: record.floats[Animation.times + layer],
    weight: weightOf(record.words[Animation.layers + layer]),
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
  const placement = placementAt(crowd, member, time, true);
  const { centre, radius } = crowd.model.boundingSphere;
  const [x, y, z] = vec3.transformMat4([...centre], placement);
  if (enterSphere(segment, x, y, z, radius * crowd.placement.stretch(member * PLACEMENT_WORDS)) === Infinity)
    return undefined;

  const { origin, direction } = segment;
  const { right, up } = cameraAxes({ ...DEFAULT_CAMERA, eye: [0, 0, 0], target: direction });
  const toRay = mat4.lookAt([0, 0, 0], [...direction], [...up]);
  mat4.multiply(mat4.translate(toRay, vec3.negate([...origin]), toRay), placement, toRay);
  const pose =
    crowd.placement.mover?.pose(rig, member, time) ?? samplePose(rig, clipsAt(crowd, rig, member, time));
  const joints = worldMatrices(rig, pose).map((world) => mat4.multiply(toRay, world));
  const matrix = mat4.create();
  let hit: MemberHit | undefined;
  boxesOf(rig).forEach((boxes, index) => {
    const part = rig.parts[index];
    if (crowd.appearance?.shows(member, crowd.model.parts[index].name) === false) return;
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
    const names = targetNames(part);
    const weights = pose[part.joint].weights.map(
      (weight, target) => crowd.appearance?.weightOf(member, names[target]) ?? weight,
    );
    const found = pickPart(part, (joint) => joints[joint], weights, own);
    if (!found) return;
    const { distance, joint } = found;
    const [across, upward, back] = moved([0, 0, 0], found.normal, 1 / Math.hypot(...found.normal));
    const normal = moved(moved(moved([0, 0, 0], right, across), up, upward), direction, -back);
    hit = { joint, part: index, point: moved(origin, direction, distance), normal, distance };
  });
  return hit;
}
