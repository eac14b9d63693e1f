import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Rows } from '../../../../project/motion/import-poses.ts';

const [WIDTH, HEIGHT] = [64, 18];

/** The least and the greatest angle in each pixel's share of the rows, so that no spike is missed. */
function trace(rows: Rows, column: number): { points: string; least: number; most: number } {
  const count = Math.min(WIDTH, rows.length);
  const ranges = Array.from({ length: count }, () => [Infinity, -Infinity]);
  rows.forEach((row, i) => {
    const range = ranges[Math.floor((i * count) / rows.length)];
    range[0] = Math.min(range[0], row[column]);
    range[1] = Math.max(range[1], row[column]);
  });
  const [least, most] = [Math.min(...ranges.flat()), Math.max(...ranges.flat())];
  const y = (angle: number): number =>
    1 + (HEIGHT - 2) * (most > least ? (most - angle) / (most - least) : 0.5);
  const x = (i: number): number => (i * WIDTH) / Math.max(count - 1, 1);
  const points = ranges.flatMap((range, i) => range.map((angle) => `${x(i)},${y(angle)}`)).join(' ');
  return { points, least, most };
}

/** How a column's angle runs through the rows, and its range. */
export function Sparkline({ rows, column }: { readonly rows: Rows; readonly column: number }): JSX.Element {
  const { points, least, most } = useMemo(() => trace(rows, column), [rows, column]);
  return (
    <div class={`sparkline ${most > least ? '' : 'idle'}`}>
      <svg viewBox={`0 0 ${WIDTH} ${HEIGHT}`} width={WIDTH} height={HEIGHT} aria-hidden="true">
        <polyline points={points} />
      </svg>
      {most > least ? `${Math.round(least)}° to ${Math.round(most)}°` : `${Math.round(most)}°`}
    </div>
  );
}
