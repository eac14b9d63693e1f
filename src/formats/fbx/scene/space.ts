import { quatd, vec3d } from 'wgpu-matrix';
import type { Properties } from './properties.ts';

/**
 * The way from a file's units and axes to metres with Y up. Every length in the file is multiplied by `scale`, so
 * that no joint is scaled for the sake of units, and the roots are then turned by `rotation`.
 */
export interface Space {
  /** Its x is negative for a left-handed file. */
  readonly scale: Float64Array;
  readonly rotation: Float64Array;
}

function readAxis(settings: Properties, name: string, otherwise: number[]): number[] {
  const axis = settings.number(name, -1);
  const sign = settings.number(`${name}Sign`, 1) < 0 ? -1 : 1;
  return [0, 1, 2].includes(axis) ? [0, 1, 2].map((i) => (i === axis ? sign : 0)) : otherwise;
}

export function readSpace(settings: Properties): Space {
  const up = readAxis(settings, 'UpAxis', [0, 1, 0]);
  const usualFront = up[2] === 0 ? [0, 0, 1] : [0, -up[2], 0];
  const statedFront = readAxis(settings, 'FrontAxis', usualFront);
  const front = vec3d.dot(up, statedFront) === 0 ? statedFront : usualFront;
  const rightHanded = vec3d.cross(up, front, [] as number[]);
  const mirror = vec3d.dot(readAxis(settings, 'CoordAxis', rightHanded), rightHanded) < 0 ? -1 : 1;

  const rows = [rightHanded.map((value) => mirror * value), up, front];
  const columns = [0, 1, 2].flatMap((i) => [...rows.map((row) => (i === 0 ? mirror : 1) * row[i]), 0]);
  const centimetres = settings.number('UnitScaleFactor', 1);
  const metres = (centimetres > 0 ? centimetres : 1) / 100;
  return { scale: vec3d.create(mirror * metres, metres, metres), rotation: quatd.fromMat(columns) };
}
