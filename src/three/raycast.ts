import { type Intersection, Matrix3, Matrix4, type Object3D, Ray, type Raycaster, Vector3 } from 'three';
import type { CrowdState } from '../engine/members/crowd-state.ts';
import { pickMember } from '../engine/pick/pick-member.ts';
import { findNearby } from '../engine/pick/pick-scene.ts';
import type { Rig } from '../rig/rig.ts';

/** Where a ray first meets one member. `instanceId` is the same as `member`, and `normal` is in the crowd's space. */
export interface CrowdIntersection extends Intersection {
  readonly member: number;
  /** Indices into the model's joints and parts. Those of attachments follow the model's own. */
  readonly joint: number;
  readonly part: number;
}

/** A hit for each member on a raycaster's ray, as it is posed at `time`. */
export function raycastCrowd(
  object: Object3D,
  crowd: CrowdState,
  rig: Rig,
  time: number,
  { ray: worldRay, near, far }: Raycaster,
): CrowdIntersection[] {
  const toLocal = new Matrix4().copy(object.matrixWorld).invert();
  const ray = new Ray().copy(worldRay).applyMatrix4(toLocal);
  const scale = worldRay.direction.clone().applyMatrix3(new Matrix3().setFromMatrix4(toLocal)).length();
  const segment = {
    origin: ray.origin.toArray(),
    direction: ray.direction.toArray(),
    near: near * scale,
    far: far * scale,
  };
  const hits: CrowdIntersection[] = [];
  findNearby(crowd, time, segment, (member) => {
    const hit = pickMember(crowd, rig, member, time, segment);
    if (!hit) return;
    const { joint, part } = hit;
    const [point, normal] = [
      new Vector3(...hit.point).applyMatrix4(object.matrixWorld),
      new Vector3(...hit.normal),
    ];
    hits.push({
      distance: hit.distance / scale,
      point,
      normal,
      object,
      instanceId: member,
      member,
      joint,
      part,
    });
  });
  return hits;
}
