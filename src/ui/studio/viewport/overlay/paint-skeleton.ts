import { originOf } from '../../../../project/posing/model-space.ts';
import { distanceBetween, type Point, toScreen } from '../screen.ts';
import { END_RADIUS, pullableEnds } from '../tools/targets.ts';
import type { Desk } from '../viewport-state.ts';
import { circle, INKS, outlined, pathThrough } from './strokes.ts';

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
  context.strokeStyle = INKS.halo;
  context.lineWidth = 4;
  for (const [digit, point] of points.entries()) {
    if (!point) continue;
    for (const draw of ['strokeText', 'fillText'] as const)
      context[draw](String(digit), point[0] + 6, point[1] - 6);
  }
}

/** The bones if they are asked for, the pivots of the selected joints, and the rings on hands and feet. */
export function paintSkeleton(context: CanvasRenderingContext2D, desk: Desk): void {
  const { project, shown, selection, tool, playing } = desk.studio;
  const { joints } = project.value;
  const pointOf = (joint: number): Point | null =>
    joint < 0 ? null : toScreen(desk.camera.sight.value, originOf(shown.worlds.value[joint]));

  if (desk.showsSkeleton.value) {
    const points = joints.map((_, joint) => pointOf(joint));
    const [bones, dots] = [new Path2D(), new Path2D()];
    for (const [joint, point] of points.entries()) {
      const above = points[joints[joint].parent];
      if (point && above) pathThrough(bone(above, point), bones);
      if (point) circle(point, 2.5, dots);
    }
    outlined(context, bones, INKS.bone, 0.75, `${INKS.bone}70`);
    outlined(context, dots, INKS.plain, 1, INKS.plain);
    if (tool.value === 'course') paintDigits(context, points.slice(0, 10));
  }
  for (const joint of playing.value ? [] : selection.value) {
    const point = pointOf(joint);
    if (point) outlined(context, circle(point, 3), INKS.active, 1, INKS.active);
  }
  for (const joint of pullableEnds(desk)) {
    const point = pointOf(joint);
    const ink = desk.hot.value === `end ${joint}` ? INKS.hot : INKS.plain;
    if (point) outlined(context, circle(point, END_RADIUS), ink, 2, `${ink}30`);
  }
}
