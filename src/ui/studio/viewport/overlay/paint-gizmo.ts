import type { Point } from '../screen.ts';
import { type Gizmo, type Handle, isFilled } from '../tools/gizmo-handles.ts';
import { AXIS_COLORS, OVERLAY_COLORS, outlined, pathThrough } from './strokes.ts';

/** A shape at the end of a shaft: lengths along it and across it. */
const TIPS: Partial<Record<Handle['kind'], Point[]>> = {
  arrow: [
    [-8, -5],
    [6, 0],
    [-8, 5],
    [-8, -5],
  ],
  stretch: [
    [-5, -5],
    [5, -5],
    [5, 5],
    [-5, 5],
    [-5, -5],
  ],
};

function tipOf({ kind, points: [from, to] }: Handle): Path2D | undefined {
  const angle = Math.atan2(to[1] - from[1], to[0] - from[0]);
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const shape = TIPS[kind]?.map(
    ([along, across]): Point => [to[0] + along * cos - across * sin, to[1] + along * sin + across * cos],
  );
  return shape && pathThrough(shape);
}

/** While a handle is held, only it shows. */
export function paintGizmo(
  context: CanvasRenderingContext2D,
  { handles }: Gizmo,
  hovered: string | undefined,
  isHeld: boolean,
): void {
  for (const handle of handles) {
    const isHovered = handle.name === hovered;
    if (isHeld && !isHovered) continue;
    const color = isHovered
      ? OVERLAY_COLORS.hovered
      : handle.axis === undefined
        ? OVERLAY_COLORS.plain
        : AXIS_COLORS[handle.axis];
    const path = pathThrough(handle.points);
    if (isFilled(handle)) {
      context.globalAlpha = (handle.kind === 'ball' ? 0.05 : 0.3) * (isHovered ? 2 : 1);
      context.fillStyle = color;
      context.fill(path);
      context.globalAlpha = 1;
    }
    if (handle.kind !== 'ball')
      outlined(context, path, color, isFilled(handle) || handle.axis === undefined ? 1.5 : 2.5);
    const tip = tipOf(handle);
    if (tip) outlined(context, tip, color, 0.5, color);
  }
}
