// What a drag of each handle means, in the model's space.

import { quatn as quat, vec3n as vec3 } from 'wgpu-matrix';
import { DEGREES } from '../../../../project/curves/rotation-values.ts';
import type { CameraView } from '../../../../project/outline/silhouette.ts';
import { toVec3 } from '../../../../project/rigging/rest-pose.ts';
import type { Vec3 } from '../../../../rig/rig.ts';
import { cameraAxes, dot, moved, subtract } from '../../../../view/camera.ts';
import { distanceBetween, onPlane, type Point, pixelAt, toScreen } from '../screen.ts';
import { type Gizmo, type Handle, RADIUS } from './gizmo-handles.ts';

/** All that the drag has done since it began. */
export type Motion = { readonly readout: string } & (
  | { readonly kind: 'shift'; readonly shift: Vec3 }
  | { readonly kind: 'turn'; readonly turn: readonly number[] }
  | { readonly kind: 'scale'; readonly factors: Vec3; readonly isEven: boolean }
);

export interface Grip {
  readonly gizmo: Gizmo;
  readonly handle: Handle;
  readonly view: CameraView;
  readonly from: Point;
  /** What lengths snap to. */
  readonly step: number;
}

/** Undefined where the pointer means nothing, such as beyond a plane's horizon. */
type Follow = (to: Point, snaps: boolean) => Motion | undefined;

export const SNAP_DEGREES = 15;
const SNAP_FACTOR = 0.1;

export const snapped = (value: number, step: number, snaps: boolean): number =>
  snaps ? Math.round(value / step) * step : value;
export const rounded = (value: number): string => String(Number(value.toPrecision(4)));

function followShift({ gizmo, handle, view, from, step }: Grip): Follow {
  const { origin, axes, facing } = gizmo;
  const { kind, direction, axis } = handle;
  // An arrow slides in that plane through it which faces the eye most.
  const normal =
    kind === 'arrow'
      ? toVec3(vec3.normalize([...moved(facing, direction, -dot(facing, direction))]))
      : direction;
  const free = [0, 1, 2].filter((n) => (kind === 'arrow' ? n === axis : n !== axis));
  const start = onPlane(view, from, origin, normal);
  return (to, snaps) => {
    const end = onPlane(view, to, origin, normal);
    if (!start || !end) return undefined;
    const lengths = free.map((n) => snapped(dot(subtract(end, start), axes[n]), step, snaps));
    return {
      kind: 'shift',
      shift: free.reduce<Vec3>((sum, n, i) => moved(sum, axes[n], lengths[i]), [0, 0, 0]),
      readout: free
        .map((n, i) => `${'XYZ'[n]} ${rounded(Math.round((100 * lengths[i]) / step) * (step / 100))}`)
        .join('   '),
    };
  };
}

function turnOf(axis: Vec3, radians: number, snaps: boolean): Motion {
  const degrees = snapped(radians * DEGREES, SNAP_DEGREES, snaps);
  return {
    kind: 'turn',
    turn: quat.fromAxisAngle([...axis], degrees / DEGREES),
    readout: `${rounded(Math.round(degrees * 10) / 10)}°`,
  };
}

function followRing({ gizmo, handle, view, from }: Grip): Follow {
  const { origin, centre, facing } = gizmo;
  const { direction } = handle;
  const slant = dot(direction, facing);
  if (Math.abs(slant) < 0.35) {
    // Seen nearly edge on, a ring is rolled along like a wheel.
    const tangent = toVec3(vec3.normalize(vec3.cross([...direction], [...facing])));
    const ahead = toScreen(view, moved(origin, tangent, pixelAt(view, origin))) ?? centre;
    const [x, y] = [0, 1].map((i) => (ahead[i] - centre[i]) / (distanceBetween(ahead, centre) || 1));
    return (to, snaps) => turnOf(direction, ((to[0] - from[0]) * x + (to[1] - from[1]) * y) / RADIUS, snaps);
  }
  const spokeAt = (point: Point): number[] | undefined => {
    const met = onPlane(view, point, origin, direction);
    return met && [...subtract(met, origin)];
  };
  let last = spokeAt(from);
  let radians = 0;
  return (to, snaps) => {
    const spoke = spokeAt(to);
    if (!spoke) return undefined;
    if (last) radians += Math.atan2(vec3.dot([...direction], vec3.cross(last, spoke)), vec3.dot(last, spoke));
    last = spoke;
    return turnOf(direction, radians, snaps);
  };
}

function followBall({ view, from }: Grip): Follow {
  const { right, up } = cameraAxes(view.camera);
  return (to, snaps) => {
    const pixels = distanceBetween(to, from) || 1;
    const axis = moved(moved([0, 0, 0], up, (to[0] - from[0]) / pixels), right, (to[1] - from[1]) / pixels);
    return turnOf(axis, distanceBetween(to, from) / RADIUS, snaps);
  };
}

function followScale({ gizmo: { centre }, handle: { axis, points }, from }: Grip): Follow {
  const isEven = axis === undefined;
  const along = ([x, y]: Point): number =>
    (x - centre[0]) * (points[1][0] - centre[0]) + (y - centre[1]) * (points[1][1] - centre[1]);
  return (to, snaps) => {
    const raw = isEven ? 2 ** ((to[0] - from[0] + from[1] - to[1]) / RADIUS) : along(to) / along(from);
    const factor = Math.max(snapped(raw, SNAP_FACTOR, snaps), snaps ? SNAP_FACTOR : 0.01);
    if (!Number.isFinite(factor)) return undefined;
    const factors = toVec3([0, 1, 2].map((n) => (isEven || n === axis ? factor : 1)));
    return { kind: 'scale', factors, isEven, readout: `× ${rounded(factor)}` };
  };
}

const FOLLOWERS: Record<Handle['kind'], (grip: Grip) => Follow> = {
  arrow: followShift,
  plane: followShift,
  free: followShift,
  ring: followRing,
  ball: followBall,
  stretch: followScale,
  grow: followScale,
};

export const followHandle = (grip: Grip): Follow => FOLLOWERS[grip.handle.kind](grip);
