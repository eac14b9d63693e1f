// The scene that every library draws.

import type { Vec3 } from '../src/rig/rig.ts';
import { type Camera, DEFAULT_CAMERA, moved, projectPoint, subtract } from '../src/view/camera.ts';

export const WIDTH = 1280;
export const HEIGHT = 720;
export const FIGURE_HEIGHT = 1.7;
const SPACING = 2;

/** Vertical, in degrees. */
export const FOV = 45;

/** Frames are drawn on a transparent background. They are compared and shown over this one. */
export const BACKGROUND = [48, 56, 72] as const;
/** White lights. The strengths are linear, and `direction` is the way the light travels. */
export const LIGHTS = { ambient: 0.3, directional: 0.8, direction: [-0.4, -0.8, -0.45] } as const;

export const CAMERAS = ['whole', 'eye'] as const;
export type CameraName = (typeof CAMERAS)[number];

/** With `fades`, every tenth member is halfway through a cross-fade. */
export type Variant = 'plain' | 'shadows' | 'fades';

/** A camera and a moment. */
export interface View {
  readonly camera: Camera;
  readonly time: number;
}

function gridSize(count: number): [columns: number, rows: number] {
  const columns = Math.ceil(Math.sqrt(count));
  return [columns, Math.ceil(count / columns)];
}

/** A member's place on a square grid that is centred on the origin. */
export function gridPlace(member: number, count: number): Vec3 {
  const [columns, rows] = gridSize(count);
  const [column, row] = [member % columns, Math.floor(member / columns)];
  return [(column - (columns - 1) / 2) * SPACING, 0, (row - (rows - 1) / 2) * SPACING];
}

/** How far through its clip a member starts, from 0 to 1. Steps of the golden ratio never repeat. */
export function startingPhase(member: number): number {
  return (member * (Math.sqrt(5) - 1) * 0.5) % 1;
}

/** A unit vector: `yaw` degrees round from +Z, and `pitch` degrees up. */
function heading(yaw: number, pitch: number): Vec3 {
  const [around, up] = [yaw, pitch].map((degrees) => (degrees * Math.PI) / 180);
  return [Math.sin(around) * Math.cos(up), Math.sin(up), Math.cos(around) * Math.cos(up)];
}

/** From above, as close as shows the whole grid. */
function wholeCamera(count: number, variant: number): Camera {
  const [x, z] = gridSize(count).map((cells) => (cells * SPACING) / 2);
  const corners = [0, FIGURE_HEIGHT].flatMap((y) =>
    [-x, x].flatMap((side): Vec3[] => [
      [side, y, -z],
      [side, y, z],
    ]),
  );
  const back = heading([24, -35, 160][variant], 32 + 4 * variant);
  // Perspective enlarges the near side, so aiming short of the centre fills the picture better.
  const target = moved([0, FIGURE_HEIGHT / 2, 0], [back[0], 0, back[2]], 0.3 * (z - 1));
  for (let distance = z; ; distance *= 1.02) {
    const eye = moved(target, back, distance);
    const camera = { ...DEFAULT_CAMERA, eye, target, fov: FOV, near: distance / 20, far: 3 * distance };
    const shows = (corner: Vec3): boolean => {
      const [left, top] = projectPoint(camera, corner, WIDTH, HEIGHT) ?? [-1, -1];
      return left >= 0 && left <= WIDTH && top >= 0 && top <= HEIGHT;
    };
    if (corners.every(shows)) return camera;
  }
}

/** In a row near the middle, between two members, looking along no alley and no diagonal. */
function eyeCamera(count: number, variant: number): Camera {
  // A member that is alone would stand beside the camera, and out of sight.
  if (count === 1) {
    const eye = moved([0, FIGURE_HEIGHT, 0], heading([31, -20, 215][variant], 0), 3);
    return { ...DEFAULT_CAMERA, eye, target: [0, FIGURE_HEIGHT / 2, 0], fov: FOV, near: 0.2, far: 12 };
  }
  const [columns, rows] = gridSize(count);
  const aisle = (cells: number): number => ((cells % 2) * SPACING) / 2;
  const eye: Vec3 = [aisle(columns), FIGURE_HEIGHT, aisle(rows + 1)];
  const target = moved(eye, heading([211, 160, 35][variant], -8), 10);
  return { ...DEFAULT_CAMERA, eye, target, fov: FOV, near: 0.2, far: 10 + columns * SPACING };
}

/** Three views from different sides, at different times. */
export function viewsOf(name: CameraName, count: number): View[] {
  const cameraOf = name === 'whole' ? wholeCamera : eyeCamera;
  return [0.4, 1.37, 2.93].map((time, variant) => ({ camera: cameraOf(count, variant), time }));
}

/** Degrees a second, and units a second along the aisle. */
const [TURNING, WALKING] = [3, 0.3];

function turned(point: Vec3, pivot: Vec3, degrees: number): Vec3 {
  const [x, y, z] = subtract(point, pivot);
  const [sin, , cos] = heading(degrees, 0);
  return moved(pivot, [x * cos + z * sin, y, z * cos - x * sin], 1);
}

/** Frames a 60th of a second apart, from the first view on. The whole view orbits; the eye walks and turns. */
export function framesOf(name: CameraName, count: number, first: number, length: number): View[] {
  const [{ camera, time }] = viewsOf(name, count);
  return Array.from({ length }, (_, index) => {
    const seconds = (first + index) / 60;
    const walked = (point: Vec3): Vec3 => moved(point, [0, 0, -1], WALKING * seconds);
    const { eye, target } = camera;
    const drift =
      name === 'whole'
        ? { eye: turned(eye, target, TURNING * seconds) }
        : { eye: walked(eye), target: walked(turned(target, eye, TURNING * seconds)) };
    return { camera: { ...camera, ...drift }, time: time + seconds };
  });
}
