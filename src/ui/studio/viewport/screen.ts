// Between the model's space and the viewport's CSS pixels.
import type { CameraView } from '../../../project/outline/silhouette.ts';
import type { Vec3 } from '../../../rig/rig.ts';
import { cameraAxes, dot, moved, projectPoint, rayThrough, spread, subtract } from '../../../view/camera.ts';

export type Point = readonly [x: number, y: number];

export const distanceBetween = (a: Point, b: Point): number => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** Null behind the eye. */
export const toScreen = ({ camera, width, height }: CameraView, point: Vec3): Point | null =>
  projectPoint(camera, point, width, height);

/** How long a pixel is at the depth of a point. */
export function pixelAt({ camera, height }: CameraView, point: Vec3): number {
  const depth = dot(subtract(point, camera.eye), cameraAxes(camera).forward);
  return (camera.projection === 'perspective' ? depth * spread(camera) : camera.height) / height;
}

/** Where the line of sight through a pixel meets a plane: by default one that faces the eye. Undefined beyond its horizon. */
export function onPlane(
  view: CameraView,
  [x, y]: Point,
  through: Vec3,
  normal = cameraAxes(view.camera).forward,
): Vec3 | undefined {
  const { origin, direction } = rayThrough(view.camera, x, y, view.width, view.height);
  const slant = dot(direction, normal);
  const distance = dot(subtract(through, origin), normal) / slant;
  const isMissed = Math.abs(slant) < 0.01 || (distance < 0 && view.camera.projection === 'perspective');
  return isMissed ? undefined : moved(origin, direction, distance);
}

export function distanceToSegment(point: Point, from: Point, to: Point): number {
  const [x, y] = [to[0] - from[0], to[1] - from[1]];
  const along = ((point[0] - from[0]) * x + (point[1] - from[1]) * y) / (x * x + y * y) || 0;
  const share = Math.min(Math.max(along, 0), 1);
  return distanceBetween(point, [from[0] + share * x, from[1] + share * y]);
}

/** The item that is nearest, if it is within `radius`. */
export function nearestOf<Item>(
  items: Iterable<Item>,
  distanceOf: (item: Item) => number,
  radius: number,
): Item | undefined {
  let [nearest, least]: [Item | undefined, number] = [undefined, radius];
  for (const item of items) {
    const distance = distanceOf(item);
    if (distance <= least) [nearest, least] = [item, distance];
  }
  return nearest;
}
