// What is drawn over the figure lies on the project's backdrop, so its colours do not follow the page's theme.
import type { Point } from '../screen.ts';

export const AXIS_COLORS = ['#ff5d67', '#7ddc4f', '#559bff'] as const;
export const OVERLAY_COLORS = {
  active: '#ffb454',
  selected: '#f07f2c',
  hovered: '#ffe866',
  plain: '#eef1f8',
  bone: '#d5dcec',
  floor: '#8a92a5',
  cropped: '#10131a73',
  frame: '#8a92a580',
  halo: '#10131a8c',
  before: '#ff6f91',
  after: '#45d6c3',
} as const;

export function pathThrough(points: readonly Point[], path = new Path2D()): Path2D {
  path.moveTo(...points[0]);
  for (const point of points.slice(1)) path.lineTo(...point);
  return path;
}

export function circle([x, y]: Point, radius: number, path = new Path2D()): Path2D {
  path.moveTo(x + radius, y);
  path.arc(x, y, radius, 0, 2 * Math.PI);
  return path;
}

/** Strokes a path with a dark edge, so that it shows on any colour. */
export function outlined(
  context: CanvasRenderingContext2D,
  path: Path2D,
  color: string,
  width: number,
  fill?: string,
): void {
  context.strokeStyle = OVERLAY_COLORS.halo;
  context.lineWidth = width + 2;
  context.stroke(path);
  if (fill) {
    context.fillStyle = fill;
    context.fill(path);
  }
  context.strokeStyle = color;
  context.lineWidth = width;
  context.stroke(path);
}
