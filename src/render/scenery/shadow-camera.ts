import { centreOf, cornersOf, sizeOf } from '../../rig/bounds/box.ts';
import type { Bounds, Vec3 } from '../../rig/rig.ts';
import { type Camera, cameraAxes, dot, moved, spread, subtract } from '../../view/camera.ts';
import type { SceneSize } from '../../view/camera-controller.ts';
import { MOST_CASCADES, SHADOW_MAP_SIZE } from './shadow-map.ts';

/** Room for the rim of the map, where shadows fade. */
const RIM = 1.2;
/** In figures. A smaller map would make a lone figure's shadow razor sharp. */
const LEAST_RADIUS = 3;
/** The first cascade reaches so many figures from the eye, and so many times the distance to the nearest thing. */
const FIGURES_AHEAD = 14;
const GAPS_AHEAD = 6;
/** Further ones reach until so many figures would fill the view's height. Each is then 8 pixels of 1,024. */
const FIGURES_UP_THE_VIEW = 128;
/** A cascade is worth its cost if it reaches this many times as far as the last. */
const LEAST_GAIN = 1.3;
/** How far the map reaches along the light, either way, in its widths. Any further, and depths would be coarser than texels. */
const MOST_DEPTH = 256;

interface Area {
  readonly centre: Vec3;
  readonly radius: number;
}

/** The spheres around ever longer parts of what the camera sees of `bounds`, each from its nearest point on. */
function areasInView(camera: Camera, aspect: number, bounds: Bounds, figure: number): Area[] {
  const { eye } = camera;
  const { up, forward } = cameraAxes(camera);
  const depths = cornersOf(bounds).map((corner) => dot(subtract(corner, eye), forward));
  // At a depth, the view's half height is `base + slope · depth`.
  const [base, slope] =
    camera.projection === 'perspective' ? [0, spread(camera) / 2] : [camera.height / 2, 0];
  /** Where a ray through the top (1) or the bottom (-1) of the view comes down to `level`. */
  const depthDownTo = (level: number, side: number): number => {
    const fall = -(forward[1] + side * slope * up[1]);
    return fall > 0 ? (eye[1] + side * base * up[1] - level) / fall : Infinity;
  };
  const entry = depthDownTo(bounds.max[1], -1);
  const near = Math.max(0, Math.min(...depths), entry < Infinity ? entry : 0);
  const ahead = Math.max(FIGURES_AHEAD * figure, GAPS_AHEAD * (slope > 0 ? near : base));
  const length = Math.max(0, Math.min(Math.max(...depths), depthDownTo(bounds.min[1], 1)) - near);
  // Without perspective, a figure is no smaller for being far away.
  const reach = slope > 0 ? (FIGURES_UP_THE_VIEW * figure) / (2 * slope) : 0;
  // It depends on the lens alone, so that cascades keep their sizes while the camera moves.
  const growth = Math.max((reach / (FIGURES_AHEAD * figure)) ** (1 / (MOST_CASCADES - 1)), 3);
  const lengths = [Math.min(ahead, length)];
  for (let last = lengths[0]; lengths.length < MOST_CASCADES && last < length; ) {
    const next = Math.min(growth * last, reach - near);
    if (next < LEAST_GAIN * last) break;
    last = Math.min(next, length);
    lengths.push(last);
  }
  const diagonal = Math.hypot(1, aspect);
  return lengths.map((length) => {
    const far = near + length;
    const [nearRadius, farRadius] = [near, far].map((depth) => diagonal * (base + slope * depth));
    const middle = Math.min(far, ((near + far) / 2) * (1 + (diagonal * slope) ** 2));
    return {
      centre: moved(eye, forward, middle),
      radius: Math.max(Math.hypot(middle - near, nearRadius), Math.hypot(far - middle, farRadius)),
    };
  });
}

type Casters = Pick<SceneSize, 'shown' | 'conservative' | 'figure'>;

/** Its size goes in steps and it moves by whole texels, so that shadows keep still while the camera moves. */
function viewOf(
  { centre, radius }: Area,
  camera: Camera,
  direction: Vec3,
  { conservative, figure }: Casters,
): Camera {
  const height = 2 ** (Math.ceil(2 * Math.log2(2 * RIM * Math.max(radius, LEAST_RADIUS * figure))) / 2);
  const texel = height / SHADOW_MAP_SIZE;

  const { right, up, forward } = cameraAxes({ ...camera, eye: [0, 0, 0], target: direction });
  const snapped = (axis: Vec3): number => texel * Math.round(dot(centre, axis) / texel);
  const depths = cornersOf(conservative).map((corner) => dot(corner, forward));
  const withinReach = (depth: number): number =>
    Math.min(
      Math.max(depth, dot(centre, forward) - MOST_DEPTH * height),
      dot(centre, forward) + MOST_DEPTH * height,
    );
  const start = withinReach(Math.min(...depths)) - figure;
  const far = withinReach(Math.max(...depths)) + figure - start;
  const eye = moved(moved(moved([0, 0, 0], right, snapped(right)), up, snapped(up)), forward, start);
  return {
    ...camera,
    projection: 'orthographic',
    eye,
    target: moved(eye, forward, far),
    height,
    near: 0,
    far,
  };
}

/**
 * The views of a light that travels along `direction`, nearest first. Each is of a part before the camera, or of all the
 * casters if that is smaller. Shadows fall no lower than `lowestGround`.
 */
export function shadowCameras(
  camera: Camera,
  aspect: number,
  direction: Vec3,
  casters: Casters,
  lowestGround = Infinity,
): Camera[] {
  const { shown, figure } = casters;
  const whole = { centre: centreOf(shown), radius: Math.hypot(...sizeOf(shown)) / 2 };
  const [x, y, z] = shown.min;
  const views = areasInView(
    camera,
    aspect,
    { min: [x, Math.min(y, lowestGround), z], max: shown.max },
    figure,
  )
    .map((area) => (whole.radius <= Math.max(area.radius, LEAST_RADIUS * figure) ? whole : area))
    .map((area) => viewOf(area, camera, direction, casters));
  // A view is of no use if the next, which covers more, has texels nearly as fine.
  return views.filter(({ height }, index) => !(views[index + 1]?.height < 1.5 * height));
}
