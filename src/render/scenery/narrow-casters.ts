import { FRAME, type FrameData } from '../../engine/frame-data.ts';
import type { Vec3 } from '../../rig/rig.ts';
import { type Camera, cameraAxes, dot, moved, spread, subtract } from '../../view/camera.ts';
import { SHADOW_MAP_SIZE, WIDEST_FILTER } from './shadow-map.ts';

/** A floor's shadows can lie beyond the camera's planes. This many of the map's widths stand for no end. */
const ENDLESS = 1e4;
/** In texels: the reach of the map's filter, and of the lift that receivers get. */
const MARGIN = WIDEST_FILTER + 2;

/** The corners of the part of the camera's view that lies between two heights. */
function cornersBetween(camera: Camera, aspect: number, far: number, low: number, high: number): Vec3[] {
  const { right, up, forward } = cameraAxes(camera);
  const isPerspective = camera.projection === 'perspective';
  const corner = (index: number): Vec3 => {
    const depth = index & 4 ? far : isPerspective ? 0 : -far;
    const half = (isPerspective ? depth * spread(camera) : camera.height) / 2;
    const middle = moved(camera.eye, forward, depth);
    return moved(moved(middle, right, aspect * (index & 1 ? half : -half)), up, index & 2 ? half : -half);
  };
  const points: Vec3[] = [];
  for (let index = 0; index < 8; index++) {
    const start = corner(index);
    if (start[1] >= low && start[1] <= high) points.push(start);
    for (const bit of [1, 2, 4].filter((bit) => !(index & bit))) {
      const edge = subtract(corner(index | bit), start);
      for (const level of [low, high]) {
        const share = (level - start[1]) / edge[1];
        if (share >= 0 && share <= 1) points.push(moved(start, edge, share));
      }
    }
  }
  return points;
}

/**
 * Draws the light's side planes in to what the camera can see between the heights `low` and `high`, so that members
 * whose shadows fall outside the picture are culled. The map itself stays as it is.
 */
export function narrowCasters(
  { floats }: FrameData,
  light: Camera,
  camera: Camera,
  aspect: number,
  [low, high]: readonly [number, number],
): void {
  const far = Math.max(camera.far, ENDLESS * light.height);
  const offsets = cornersBetween(camera, aspect, far, low, high).map((point) => subtract(light.eye, point));
  for (let at = FRAME.planes; at < FRAME.planes + 16; at += 4) {
    const normal: Vec3 = [floats[at], floats[at + 1], floats[at + 2]];
    const needed = Math.max(-far, ...offsets.map((offset) => dot(normal, offset)));
    floats[at + 3] = Math.min(floats[at + 3], needed + (MARGIN * light.height) / SHADOW_MAP_SIZE);
  }
}
