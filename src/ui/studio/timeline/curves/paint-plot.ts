import type { Trace } from '../../../../project/keys/traces.ts';
import { roundStep } from '../../../../project/music/time-grid.ts';
import type { Context } from '../painting.tsx';
import type { Palette } from '../palette.ts';
import { handlesOf, keyValue, type Line, type Plot } from './plot.ts';

/** Pixels that a key needs for itself to get a dot. */
const DOT_ROOM = 6;

export function colorOf({ name, component }: Trace, { x, y, z, key }: Palette): string {
  return { X: x, Y: y, Z: z }[name] ?? [key, x, y, z][/^\d/.test(name) ? component % 4 : 0];
}

function paintLevels(context: Context, { scale, values, lines }: Plot, palette: Palette): void {
  const unit = lines[0]?.trace.group === 'Turn' ? '°' : '';
  const least = 22 / values.pixelsPerUnit;
  const step =
    (unit && least > 10 && [15, 30, 45, 90, 180, 360].find((one) => one >= least)) || roundStep(least);
  context.font = palette.font;
  for (let n = Math.ceil(values.value(values.height) / step); n * step <= values.top; n++) {
    const y = Math.round(values.y(n * step));
    context.fillStyle = palette.line;
    context.globalAlpha = n === 0 ? 1 : 0.5;
    const label = `${Number((n * step).toPrecision(8))}${unit}`;
    context.fillRect(0, y, scale.width - 6 * label.length - 12, 1);
    context.globalAlpha = 1;
    context.fillStyle = palette.muted;
    context.textAlign = 'right';
    context.fillText(label, scale.width - 6, y + 4);
  }
}

function paintLine(context: Context, line: Line, { scale, values, keyed }: Plot, palette: Palette): void {
  const { points, curve, first, after, trace } = line;
  context.strokeStyle = context.fillStyle = colorOf(trace, palette);
  // A hairline is far cheaper to draw, and a crowded curve is all zigzag.
  const isCrowded = (after - first) * DOT_ROOM > scale.width;
  context.lineWidth = isCrowded ? 1 / devicePixelRatio : 1.5;
  context.lineJoin = 'bevel';
  context.beginPath();
  for (let i = 0; i < points.length; i += 2) context.lineTo(scale.x(points[i]), values.y(points[i + 1]));
  context.stroke();
  const dot = (key: number, size: number): void =>
    context.fillRect(
      Math.round(scale.x(curve.times[key]) - size / 2 + 0.5),
      Math.round(values.y(keyValue(line, key)) - size / 2),
      size,
      size,
    );
  for (let key = first; !isCrowded && key < after; key++) dot(key, 5);
  context.fillStyle = palette.accent;
  let free = -Infinity;
  for (const key of keyed.keys.get(trace.lane) ?? []) {
    const x = scale.x(curve.times[key]);
    if (key < first || key >= after || x < free) continue;
    dot(key, 7);
    free = x + DOT_ROOM / 2;
  }
}

export function paintPlot(context: Context, plot: Plot, palette: Palette): void {
  const { lines, scale, values } = plot;
  paintLevels(context, plot, palette);
  for (const line of lines) paintLine(context, line, plot, palette);
  context.strokeStyle = palette.accent;
  context.fillStyle = palette.sunken;
  context.lineWidth = 1.2;
  for (const { line, key, x, y } of handlesOf(plot)) {
    context.beginPath();
    context.moveTo(scale.x(line.curve.times[key]), values.y(keyValue(line, key)));
    context.lineTo(x, y);
    context.stroke();
    context.beginPath();
    context.arc(x, y, 3.2, 0, 2 * Math.PI);
    context.fill();
    context.stroke();
  }
}
