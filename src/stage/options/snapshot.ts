import { checkFields, checkNumber, checkWhole } from '../../rig/check/check-value.ts';
import type { Size } from '../viewport/canvas-view.ts';

/** Whole seconds reach the GPU as 32-bit integers, and are subtracted there. */
const MAX_SECONDS = 1e9;

export interface SnapshotOptions {
  /** In pixels. With only one of the two, the other keeps the view's shape. By default the view's own. */
  readonly width?: number;
  readonly height?: number;
  /** Sets the clock first, as `seek` does, without drawing twice. */
  readonly time?: number;
}

export function checkTime(seconds: number | undefined, place: string): void {
  checkNumber(seconds, place, -MAX_SECONDS, MAX_SECONDS);
}

/** Checks the options, and gives the size that they ask for, if any. */
export function toSnapshotSize(options: SnapshotOptions, view: Size): Size | undefined {
  checkFields(options, 'options', ['width', 'height', 'time']);
  const { width, height, time = 0 } = options;
  checkTime(time, 'time');
  if (width === undefined && height === undefined) return undefined;
  if (width !== undefined) checkWhole(width, 'width', 1, Infinity);
  if (height !== undefined) checkWhole(height, 'height', 1, Infinity);
  const aspect = (view[0] || 1) / (view[1] || 1);
  return [
    width ?? (Math.round((height ?? 0) * aspect) || 1),
    height ?? (Math.round((width ?? 0) / aspect) || 1),
  ];
}
