import { originOf } from '../../../../project/posing/model-space.ts';
import { distanceBetween, type Point, toScreen } from '../screen.ts';
import { END_RADIUS, pullableEnds } from '../tools/targets.ts';
import type { ViewportState } from '../viewport-state.ts';
import { circle, OVERLAY_COLORS, outlined, pathThrough } from './strokes.ts';

/** A kite that is widest near the parent, so that it shows which way the chain runs. */
function bone(from: Point, to: Point): Point[] {
  const length = distanceBetween(from, to) || 1;
  const [x, y] = [(to[0] - from[0]) / length, (to[1] - from[1]) / length];
  const half = Math.min(length / 12, 4);
  const side = (way: number): Point => [
    from[0] + half * (2.5 * x - way * y),
    from[1] + half * (2.5 * y + way * x),
  ];
  return [from, side(1), to, side(-1), from];
}

function paintDigits(context: CanvasRenderingContext2D, points: readonly (Point | null)[]): void {
  context.font = '600 12px sans-serif';
  context.strokeStyle = OVERLAY_COLORS.halo;
  context.lineWidth = 4;
  for (const [digit, point] of points.entries()) {
    if (!point) continue;
    for (const draw of ['strokeText', 'fillText'] as const)
      context[draw](String(digit), point[0] + 6, point[1] - 6);
  }
}

/** The bones if they are asked for, the pivots of the selected joints, and the rings on hands and feet. */
export function paintSkeleton(context: CanvasRenderingContext2D, viewport: ViewportState): void {
  const { project, displayed, selection, tool, playing } = viewport.studio;
  const { joints } = project.value;
  const pointOf = (joint: number): Point | null =>
    joint < 0 ? null : toScreen(viewport.camera.view.value, originOf(displayed.worlds.value[joint]));

  if (viewport.showsSkeleton.value) {
    const points = joints.map((_, joint) => pointOf(joint));
    const [bones, dots] = [new Path2D(), new Path2D()];
    for (const [joint, point] of points.entries()) {
      const above = points[joints[joint].parent];
      if (point && above) pathThrough(bone(above, point), bones);
      if (point) circle(point, 2.5, dots);
    }
    outlined(context, bones, OVERLAY_COLORS.bone, 0.75, `${OVERLAY_COLORS.bone}70`);
    outlined(context, dots, OVERLAY_COLORS.plain, 1, OVERLAY_COLORS.plain);
    if (tool.value === 'course') paintDigits(context, points.slice(0, 10));
  }
  for (const joint of playing.value ? [] : selection.value) {
    const point = pointOf(joint);
    if (point) outlined(context, circle(point, 3), OVERLAY_COLORS.active, 1, OVERLAY_COLORS.active);
  }
  for (const joint of pullableEnds(viewport)) {
    const point = pointOf(joint);
    const color = viewport.hovered.value === `end ${joint}` ? OVERLAY_COLORS.hovered : OVERLAY_COLORS.plain;
    if (point) outlined(context, circle(point, END_RADIUS), color, 2, `${color}30`);
  }
}
