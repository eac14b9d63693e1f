import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { resetCanvas } from '../controls/reset-canvas.ts';

export type Context = CanvasRenderingContext2D;

interface PaintingProps {
  /** In CSS pixels, which are also the units of `paint`. */
  readonly width: number;
  readonly height: number;
  /** It is painted again only when its size or one of these has changed. */
  readonly from: readonly unknown[];
  readonly paint: (context: Context) => void;
}

/** A canvas as sharp as the screen. */
export function Painting({ width, height, from, paint }: PaintingProps): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const painted = useRef<readonly unknown[]>([]);
  const frame = useRef(0);
  useLayoutEffect(() => {
    const sources = [width, height, devicePixelRatio, ...from];
    const before = painted.current;
    if (sources.length === before.length && sources.every((source, n) => source === before[n])) return;
    painted.current = sources;
    // With the frame, so that a render is a short task, and several renders paint once.
    cancelAnimationFrame(frame.current);
    frame.current = requestAnimationFrame(
      () => canvas.current && paint(resetCanvas(canvas.current, width, height)),
    );
  });
  return <canvas ref={canvas} style={{ width: `${width}px`, height: `${height}px` }} />;
}
