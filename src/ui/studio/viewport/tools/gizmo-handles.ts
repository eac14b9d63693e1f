import { vec3n as vec3 } from 'wgpu-matrix';
import type { Tool } from '../../../../project/editor-state.ts';
import { AXES } from '../../../../project/keys/channels.ts';
import type { CameraView } from '../../../../project/outline/silhouette.ts';
import { originOf } from '../../../../project/posing/model-space.ts';
import { toVec3 } from '../../../../project/rigging/rest-pose.ts';
import type { Vec3 } from '../../../../rig/rig.ts';
import { cameraAxes, dot, moved, rayThrough } from '../../../../view/camera.ts';
import { IS_TOUCH } from '../../controls/touch.ts';
import { distanceToSegment, nearestOf, type Point, pixelAt, toScreen } from '../screen.ts';

const GIZMO_TOOLS = ['move', 'rotate', 'scale', 'pivot'] as const;
export type GizmoTool = (typeof GIZMO_TOOLS)[number];
export const isGizmoTool = (tool: Tool): tool is GizmoTool => GIZMO_TOOLS.some((other) => other === tool);

/** Pixels: an arrow's length and a ring's radius, and how near a line the pointer must be. */
export const RADIUS = 80;
const GRIP = IS_TOUCH ? 16 : 8;
const RING_STEPS = 64;

export interface Handle {
  readonly name: string;
  readonly kind: 'arrow' | 'plane' | 'free' | 'ring' | 'ball' | 'stretch' | 'grow';
  /** 0, 1 or 2, unless it belongs to the view. */
  readonly axis?: number;
  /** Along an arrow, or the normal of a plane or ring. */
  readonly direction: Vec3;
  readonly points: readonly Point[];
}

export interface Gizmo {
  readonly tool: GizmoTool;
  readonly origin: Vec3;
  readonly centre: Point;
  readonly axes: readonly Vec3[];
  /** From the origin towards the eye. */
  readonly facing: Vec3;
  /** The later lie on top. */
  readonly handles: readonly Handle[];
}

/** At right angles, whatever the joint's shear or scale. */
function axesOf(world: ArrayLike<number>): Vec3[] {
  const [x, y] = [0, 4].map((at) =>
    [world[at], world[at + 1], world[at + 2]].map((value, _, all) => value / Math.hypot(...all) || 0),
  );
  const z = vec3.normalize(vec3.cross(x, y));
  return vec3.length(z) === 0 ? Object.values(AXES) : [x, vec3.cross(z, x), z].map(toVec3);
}

/** The handles of a tool at a joint. Undefined when that is behind the eye. */
export function gizmoFor(
  tool: GizmoTool,
  world: ArrayLike<number>,
  usesOwnAxes: boolean,
  view: CameraView,
): Gizmo | undefined {
  const origin = originOf(world);
  const centre = toScreen(view, origin);
  if (!centre) return undefined;
  const axes = usesOwnAxes ? axesOf(world) : Object.values(AXES);
  const facing = moved([0, 0, 0], rayThrough(view.camera, ...centre, view.width, view.height).direction, -1);
  const towardsEye = moved([0, 0, 0], cameraAxes(view.camera).forward, -1);
  const length = RADIUS * pixelAt(view, origin);
  const at = (u: Vec3, a: number, v = u, b = 0): Point =>
    toScreen(view, moved(moved(origin, u, a * length), v, b * length)) ?? centre;
  const arc = (from: number, span: number, pointAt: (cos: number, sin: number) => Point): Point[] =>
    Array.from({ length: RING_STEPS + 1 }, (_, step) => from + (span * step) / RING_STEPS).map((angle) =>
      pointAt(Math.cos(angle), Math.sin(angle)),
    );
  const round = (name: string, kind: Handle['kind'], radius: number): Handle => ({
    name,
    kind,
    direction: towardsEye,
    points: arc(0, 2 * Math.PI, (cos, sin) => [centre[0] + radius * cos, centre[1] + radius * sin]),
  });
  /** `shape` gives nothing for a handle that is seen too nearly end on to be steered. */
  const perAxis = (
    kind: Handle['kind'],
    shape: (direction: Vec3, u: Vec3, v: Vec3, slant: number) => Point[] | false,
  ): Handle[] =>
    axes.flatMap((direction, axis) => {
      const points = shape(
        direction,
        axes[(axis + 1) % 3],
        axes[(axis + 2) % 3],
        Math.abs(dot(direction, facing)),
      );
      return points ? { name: `${kind} ${'XYZ'[axis]}`, kind, axis, direction, points } : [];
    });
  const shaft = (direction: Vec3, _u: Vec3, _v: Vec3, slant: number): Point[] | false =>
    slant < 0.97 && [at(direction, 0.2), at(direction, 1)];
  const tile = (_: Vec3, u: Vec3, v: Vec3, slant: number): Point[] | false =>
    slant > 0.2 && [
      at(u, 0.3, v, 0.3),
      at(u, 0.52, v, 0.3),
      at(u, 0.52, v, 0.52),
      at(u, 0.3, v, 0.52),
      at(u, 0.3, v, 0.3),
    ];
  // Only the near half of a tilted ring shows, so that rings seldom cross.
  const hoop = (_: Vec3, u: Vec3, v: Vec3, slant: number): Point[] => {
    const span = Math.PI * (slant > 0.9 ? 2 : 1.1);
    return arc(Math.atan2(dot(v, facing), dot(u, facing)) - span / 2, span, (cos, sin) => at(u, cos, v, sin));
  };

  const handles =
    tool === 'rotate'
      ? [round('ball', 'ball', RADIUS), round('ring', 'ring', 1.22 * RADIUS), ...perAxis('ring', hoop)]
      : tool === 'scale'
        ? [...perAxis('stretch', shaft), round('grow', 'grow', 11)]
        : [...perAxis('plane', tile), ...perAxis('arrow', shaft), round('free', 'free', 9)];
  return { tool, origin, centre, axes, facing, handles };
}

export const isFilled = ({ kind }: Handle): boolean => ['plane', 'free', 'ball', 'grow'].includes(kind);

function distanceTo(handle: Handle, point: Point): number {
  const { points, kind } = handle;
  const sides = points.slice(1).map((to, n) => [points[n], to] as const);
  const turns = sides.map(([a, b]) =>
    Math.sign((b[0] - a[0]) * (point[1] - a[1]) - (b[1] - a[1]) * (point[0] - a[0])),
  );
  const isInside = isFilled(handle) && turns.every((turn) => turn === turns[0]);
  // A ring that crosses the trackball is hit first.
  if (kind === 'ball') return isInside ? GRIP : Infinity;
  return isInside ? 0 : Math.min(...sides.map(([from, to]) => distanceToSegment(point, from, to)));
}

export function handleAt({ handles }: Gizmo, point: Point): Handle | undefined {
  return nearestOf(handles, (handle) => distanceTo(handle, point), GRIP);
}
