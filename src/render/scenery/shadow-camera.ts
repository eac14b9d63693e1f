import { centreOf, cornersOf, sizeOf } from '../../rig/bounds/box.ts';
import type { Bounds, Vec3 } from '../../rig/rig.ts';
import { type Camera, cameraAxes, dot, moved, spread, subtract } from '../../view/camera.ts';
import type { SceneSize } from '../../view/camera-controller.ts';

import { SHADOW_MAP_SIZE } from '../passes/shadows.ts';

/** Room for the rim of the map, where shadows fade. */
const RIM = 1.2;
/** In figures. A smaller map would make a lone figure's shadow razor sharp. */
const LEAST_RADIUS = 3;
/** Shadows reach at least so many figures from the eye, and so many times the distance to the nearest thing. */
const FIGURES_AHEAD = 14;
const GAPS_AHEAD = 6;
/** How far the map reaches along the light, either way, in its widths. Any further, and depths would be coarser than texels. */
const MOST_DEPTH = 256;

interface Area {
  readonly centre: Vec3;
  readonly radius: number;
}

/** The sphere around the nearer part of what the camera sees of `bounds`. */
function areaInView(camera: Camera, aspect: number, bounds: Bounds, figure: number): Area {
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
  const far = Math.max(near, Math.min(near + ahead, Math.max(...depths), depthDownTo(bounds.min[1], 1)));
  const diagonal = Math.hypot(1, aspect);
  const [nearRadius, farRadius] = [near, far].map((depth) => diagonal * (base + slope * depth));
  const middle = Math.min(far, ((near + far) / 2) * (1 + (diagonal * slope) ** 2));
  return {
    centre: moved(eye, forward, middle),
    radius: Math.max(Math.hypot(middle - near, nearRadius), Math.hypot(far - middle, farRadius)),
  };
}

/**
 * The view of a light that travels along `direction`: of the whole scene, or of the part before the camera if that is
 * smaller. Its size goes in steps and it moves by whole texels, so that shadows keep still while the camera moves.
 */
export function shadowCamera(
  camera: Camera,
  aspect: number,
  direction: Vec3,
  { shown, conservative, figure }: Pick<SceneSize, 'shown' | 'conservative' | 'figure'>,
  floorHeight = Infinity,
): Camera {
  const whole = { centre: centreOf(shown), radius: Math.hypot(...sizeOf(shown)) / 2 };
  const [x, y, z] = shown.min;
  const inView = areaInView(
    camera,
    aspect,
    { min: [x, Math.min(y, floorHeight), z], max: shown.max },
    figure,
  );
  const least = LEAST_RADIUS * figure;
  const { centre, radius } = whole.radius <= Math.max(inView.radius, least) ? whole : inView;
  const height = 2 ** (Math.ceil(2 * Math.log2(2 * RIM * Math.max(radius, least))) / 2);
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
