import { centreOf, cornersOf, sizeOf } from '../../rig/bounds/box.ts';
import type { Bounds, Vec3 } from '../../rig/rig.ts';
import { type Camera, cameraAxes, dot, moved, spread } from '../../view/camera.ts';
import type { CrowdState } from '../members/crowd-state.ts';
import { PLACEMENT_WORDS } from '../members/placement/placement-records.ts';
import { readPositions } from '../members/read-members.ts';
import type { Scene } from '../scene/scene.ts';
import { placementAt } from './pick-member.ts';

/** A point is `normal · point + offset` units inside it. */
interface Plane {
  readonly normal: Vec3;
  readonly offset: number;
}

/** The frustum that a camera sees between two corners, xy each, from the top left of a view of that size. */
export function planesAround(
  camera: Camera,
  [x1, y1, x2, y2]: readonly number[],
  width: number,
  height: number,
): Plane[] {
  const { right, up, forward } = cameraAxes(camera);
  /** Holds the points whose offset from the eye has a dot product with `way` of at least `least`. */
  const plane = (way: Vec3, least: number): Plane => {
    const scale = 1 / Math.hypot(...way);
    return { normal: moved([0, 0, 0], way, scale), offset: -scale * (least + dot(way, camera.eye)) };
  };
  const side = (inwards: Vec3, pixels: number): Plane => {
    const share = pixels / (height || 1);
    return camera.projection === 'perspective'
      ? plane(moved(inwards, forward, -share * spread(camera)), 0)
      : plane(inwards, share * camera.height);
  };
  const [left, down, back] = [right, up, forward].map((axis) => moved([0, 0, 0], axis, -1));
  return [
    side(right, Math.min(x1, x2) - width / 2),
    side(left, width / 2 - Math.max(x1, x2)),
    side(down, Math.min(y1, y2) - height / 2),
    side(up, height / 2 - Math.max(y1, y2)),
    plane(forward, camera.near),
    plane(back, -camera.far),
  ];
}

/** Whether a box, placed by a column-major matrix, has a corner inside each plane. */
function reachesInto(planes: readonly Plane[], box: Bounds, matrix: Float64Array): boolean {
  const [centre, size] = [centreOf(box), sizeOf(box)];
  return planes.every(({ normal: [x, y, z], offset }) => {
    const along = (column: number): number =>
      x * matrix[4 * column] + y * matrix[4 * column + 1] + z * matrix[4 * column + 2];
    let depth = along(3) + offset;
    for (let axis = 0; axis < 3; axis++)
      depth += along(axis) * centre[axis] + (Math.abs(along(axis)) * size[axis]) / 2;
    return depth >= 0;
  });
}

function membersWithin(planes: readonly Plane[], crowd: CrowdState, time: number): Uint32Array {
  const { placement: records, count } = crowd;
  const box = crowd.model.restBounds;
  const radius = Math.max(...cornersOf(box).map((corner) => Math.hypot(...corner)));
  const positions = readPositions(crowd, 0, count, time);
  const members = new Uint32Array(count);
  let found = 0;
  for (let member = 0, at = 0; member < count; member++, at += PLACEMENT_WORDS) {
    if (!records.isVisible(at)) continue;
    const x = positions[3 * member];
    const y = positions[3 * member + 1];
    const z = positions[3 * member + 2];
    let depth = Infinity;
    for (const { normal, offset } of planes)
      depth = Math.min(depth, normal[0] * x + normal[1] * y + normal[2] * z + offset);
    // A sphere around the member's origin settles all but those on the edge.
    const margin = radius * records.stretch(at);
    if (depth >= margin || (depth >= -margin && reachesInto(planes, box, placementAt(crowd, member, time))))
      members[found++] = member;
  }
  return members.slice(0, found);
}

/** For each of some crowds, the visible members whose rest pose's box reaches into a frustum. */
export function pickRectangle(
  scene: Scene,
  crowds: readonly number[],
  planes: readonly Plane[],
): Uint32Array[] {
  const time = scene.clock.read();
  return crowds.map((id) => {
    const crowd = scene.crowds.get(id);
    return crowd ? membersWithin(planes, crowd, time) : new Uint32Array();
  });
}
