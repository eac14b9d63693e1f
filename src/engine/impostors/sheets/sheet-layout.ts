import { Box, centreOf, cornersOf, sizeOf } from '../../../rig/bounds/box.ts';
import type { Vec3 } from '../../../rig/rig.ts';
import { dot, moved, subtract } from '../../../view/camera.ts';
import type { PackedModel } from '../../pack/packed-model.ts';
import { COLUMN_WIDTH } from '../atlas-space.ts';
import { durationOfClip, partsOfClip } from '../halfway-clips.ts';
import { SIZE_CLASSES } from '../size-classes.ts';
import { classOfKey, clipOfKey, directionOfKey, type RestFigure } from './sheet-key.ts';

/** The side of the square in which pictures are drawn before they are filtered, and the gap around each, in samples. */
export const SAMPLES_SIDE = 768;
export const GUTTER = 4;
/** Of the figure's size. A hull is measured in some poses and directions, so the figure may pass it a little. */
const MARGIN = 0.015;
/** A member shows the nearest step, so even at the first rate its pose is within 1/30 s. The last is a display's. */
const STEP_RATES = [15, 20, 30, 60];
/** Pixels that the figure's outer parts may move from step to step, on average. */
const LONGEST_STEP = 0.45;
/** Of a figure whose clips are yet to be measured, in its sizes a second. */
const USUAL_SPEED = 0.5;
/** The steepest that a picture is tilted. */
const MOST_SLOPE = 1.5;

/** The shape of a sheet's pictures. Lengths are in the model's units unless they say otherwise. */
export interface SheetLayout {
  /** The picture's axes. `toward` points at the eye. */
  readonly right: Vec3;
  readonly up: Vec3;
  readonly toward: Vec3;
  /** The point that is in the middle of each picture, and at half its depth. */
  readonly middle: Vec3;
  readonly depthRadius: number;
  /** The depth of the plane that fits the figure best: at the middle, and its slopes along `right` and `up`. */
  readonly plane: Vec3;
  /** The figure's lowest level. */
  readonly ground: number;
  /** Of one picture. It is cropped to the hull, so its texels need not be square. */
  readonly wide: number;
  readonly high: number;
  /** When it is made. */
  readonly samplesAUnit: number;
  /** Of one picture, in texels. */
  readonly width: number;
  readonly height: number;
  readonly stepsASecond: number;
  readonly steps: number;
  readonly picturesARow: number;
  /** Of the whole sheet, in texels. */
  readonly sheetWidth: number;
  readonly sheetHeight: number;
}

/** Points that a clip stays within. */
function hullOf({ hulls, bounds, restBounds }: PackedModel, clip: number): Vec3[] {
  const hull = hulls?.[clip + 1].points;
  if (!hull) return cornersOf(clip < 0 ? restBounds : bounds);
  return Array.from({ length: hull.length / 3 }, (_, i) => [hull[3 * i], hull[3 * i + 1], hull[3 * i + 2]]);
}

/** Fits z to x and y by least squares. A picture in that plane shows the least parallax from a nearby direction. */
function fitPlane(points: readonly Vec3[]): Vec3 {
  const meanOf = (value: (point: Vec3) => number): number =>
    points.reduce((sum, point) => sum + value(point), 0) / points.length;
  const mean = [0, 1, 2].map((axis) => meanOf((point) => point[axis]));
  const covariance = (a: number, b: number): number => meanOf((p) => (p[a] - mean[a]) * (p[b] - mean[b]));
  const [xx, xy, yy, xz, yz] = [0, 1, 4, 2, 5].map((at) => covariance(Math.floor(at / 3), at % 3));
  const slope = (numerator: number): number =>
    Math.max(-MOST_SLOPE, Math.min(numerator / (xx * yy - xy * xy) || 0, MOST_SLOPE));
  const [alongX, alongY] = [slope(xz * yy - yz * xy), slope(yz * xx - xz * xy)];
  return [mean[2] - alongX * mean[0] - alongY * mean[1], alongX, alongY];
}

/** Nothing if a picture would be too large to make, as for a clip that travels far. */
export function layOutSheet(
  model: PackedModel,
  { size, margin: morphed }: RestFigure & { readonly margin: number },
  key: number,
): SheetLayout | undefined {
  const clip = clipOfKey(key);
  const { pixels, texels, samples } = SIZE_CLASSES[classOfKey(key)];
  const { pitch, yaw } = directionOfKey(key);
  const right: Vec3 = [Math.cos(yaw), 0, -Math.sin(yaw)];
  const level: Vec3 = [Math.sin(yaw), 0, Math.cos(yaw)];
  const toward = moved([0, Math.sin(pitch), 0], level, Math.cos(pitch));
  const up = moved([0, Math.cos(pitch), 0], level, -Math.sin(pitch));
  const parts = partsOfClip(model.durations, clip);
  const hull = parts.flatMap((part) => hullOf(model, part));
  const [inModel, inPicture] = [new Box(), new Box()];
  const points = hull.map((point): Vec3 => [dot(point, right), dot(point, up), dot(point, toward)]);
  for (const point of hull) inModel.add(...point);
  for (const point of points) inPicture.add(...point);
  const centre = centreOf(inPicture);
  const margin = MARGIN * size + morphed;
  const [wide, high] = sizeOf(inPicture).map((side) => side + 2 * margin);
  const [width, height] = [wide, high].map((side) =>
    texels === 1 ? 1 : Math.max(1, Math.round((side * texels) / size)),
  );
  const samplesAUnit = (samples * texels) / size;
  // The same for all the clip's sheets, so that they can be made together.
  const depthRadius = Math.hypot(...sizeOf(inModel)) / 2 + 4 * margin;
  if (!(depthRadius * samplesAUnit < SAMPLES_SIDE)) return undefined;
  if (Math.max(wide, high) * samplesAUnit + 2 * GUTTER > SAMPLES_SIDE) return undefined;
  const speed =
    pixels *
    Math.max(...parts.map((part) => (model.hulls ? model.hulls[part + 1].speed / size : USUAL_SPEED)));
  const stepsASecond = STEP_RATES.find((rate) => speed / rate <= LONGEST_STEP) ?? 60;
  const steps = 1 + Math.ceil(durationOfClip(model.durations, clip) * stepsASecond - 1e-3);
  const rows = Math.ceil(steps / Math.floor(COLUMN_WIDTH / width));
  const picturesARow = Math.ceil(steps / rows);
  return {
    right,
    up,
    toward,
    middle: moved(moved(moved([0, 0, 0], right, centre[0]), up, centre[1]), toward, centre[2]),
    depthRadius,
    plane: fitPlane(points.map((point) => subtract(point, centre))),
    ground: inModel.min[1],
    wide,
    high,
    samplesAUnit,
    width,
    height,
    stepsASecond,
    steps,
    picturesARow,
    sheetWidth: width * picturesARow,
    sheetHeight: height * rows,
  };
}
