import type { Rig } from '../../rig/rig.ts';
import { type Camera, cameraAxes, dot, rayThrough } from '../../view/camera.ts';
import type { CrowdState } from '../members/crowd-state.ts';
import { PLACEMENT_WORDS } from '../members/placement/placement-records.ts';
import type { Scene } from '../scene/scene.ts';
import { type MemberHit, pickMember } from './pick-member.ts';
import { enterSphere, type Segment } from './ray-tests.ts';

export interface Hit extends MemberHit {
  readonly crowd: number;
  readonly member: number;
}

/** Calls `found` for each visible member that could reach the segment, whichever way it faces. */
export function findNearby(
  { placement: records, model, count }: CrowdState,
  time: number,
  segment: Segment,
  found: (member: number, distance: number) => void,
): void {
  const radius = Math.hypot(...model.boundingSphere.centre) + model.boundingSphere.radius;
  const place = new Float64Array(4);
  for (let member = 0, at = 0; member < count; member++, at += PLACEMENT_WORDS) {
    if (!records.isVisible(at)) continue;
    records.locate(member, time, place, true);
    const distance = enterSphere(segment, place[0], place[1], place[2], radius * records.stretch(at));
    if (distance < Infinity) found(member, distance);
  }
}

/** What a camera sees of its line of sight through a point, in a view of that size. */
export function segmentThrough(
  camera: Camera,
  ...point: [x: number, y: number, width: number, height: number]
): Segment {
  const ray = rayThrough(camera, ...point);
  const slant = dot(ray.direction, cameraAxes(camera).forward);
  return { ...ray, near: camera.near / slant, far: camera.far / slant };
}

/** The nearest surface of some crowds along a segment. It runs on the CPU, so every back end gives the same answer. */
export function pickScene(
  scene: Scene,
  crowds: readonly number[],
  editors: ReadonlyMap<number, { readonly rig: Rig | undefined }>,
  whole: Segment,
): Hit | undefined {
  const time = scene.clock.read();
  const segment = { ...whole };
  const rigs = new Map([...editors].map(([id, { rig }]) => [scene.models.get(id), rig]));
  const nearby: { id: number; crowd: CrowdState; rig: Rig; member: number; distance: number }[] = [];
  for (const id of crowds) {
    const crowd = scene.crowds.get(id);
    const rig = crowd && rigs.get(crowd.model);
    if (crowd && rig)
      findNearby(crowd, time, segment, (member, distance) =>
        nearby.push({ id, crowd, rig, member, distance }),
      );
  }
  let hit: Hit | undefined;
  for (const { id, crowd, rig, member, distance } of nearby.sort((a, b) => a.distance - b.distance)) {
    if (distance > segment.far) break;
    const found = pickMember(crowd, rig, member, time, segment);
    if (!found) continue;
    hit = { ...found, crowd: id, member };
    segment.far = found.distance;
  }
  return hit;
}
