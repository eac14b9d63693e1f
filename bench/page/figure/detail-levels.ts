import { MeshoptSimplifier } from 'meshoptimizer/simplifier';
import { DEFAULT_CAMERA, spread } from '../../../src/view/camera.ts';
import { FOV, HEIGHT } from '../../layout.ts';
import type { CrowdData } from './crowds.ts';
import { ATTRIBUTE_SIZES, type Batch, withTriangles } from './merge-figure.ts';
import { paletteOf, skinPositions } from './pose-figure.ts';

await MeshoptSimplifier.ready;

export interface Level {
  /** One for each of the figure's batches, possibly with no triangles. */
  readonly batches: readonly Batch[];
  /** How far the surface may have strayed, in the scene's units. */
  readonly error: number;
}

/** In the scene's units, from 2 mm to 36 cm on a figure 1.7 m tall. */
const ERRORS = Array.from({ length: 31 }, (_, step) => 0.002 * 2 ** (step / 4));
/** A level is worth its draw calls if it has at most this share of the triangles of the one before. */
const WORTHWHILE = 0.9;
const ATTRIBUTE_WEIGHTS = { normals: 0.25, uvs: 1, colors: 0.5 } as const;

const indexCount = ({ batches }: Level): number =>
  batches.reduce((sum, { indices }) => sum + indices.length, 0);

/** `positions` are the batch's at rest, in the scene's units. */
function simplify(batch: Batch, positions: Float32Array, error: number): Batch {
  const channels = Object.entries(ATTRIBUTE_WEIGHTS).flatMap(([key, weight]) => {
    const name = key as keyof typeof ATTRIBUTE_WEIGHTS;
    const [values, size] = [batch.attributes[name], ATTRIBUTE_SIZES[name]];
    return values ? Array.from({ length: size }, (_, offset) => ({ values, size, offset, weight })) : [];
  });
  const interleaved = Float32Array.from({ length: (positions.length / 3) * channels.length }, (_, at) => {
    const { values, size, offset } = channels[at % channels.length];
    return values[size * Math.floor(at / channels.length) + offset];
  });
  const weights = channels.map(({ weight }) => weight);
  const [indices] = MeshoptSimplifier.simplifyWithAttributes(
    batch.indices,
    positions,
    3,
    interleaved,
    channels.length,
    weights,
    null,
    0,
    error,
    ['ErrorAbsolute', 'Permissive', 'Prune'],
  );
  return indices.length > 0 ? withTriangles(batch, indices) : { ...batch, indices };
}

/** The figure itself and ever coarser versions of it. */
export function detailLevels({ figure, scale }: CrowdData): Level[] {
  const levels: Level[] = [{ batches: figure.batches, error: 0 }];
  const rest = paletteOf(figure, []);
  const posed = figure.batches.map((batch) => skinPositions(batch, rest).map((value) => value * scale));
  for (const error of ERRORS) {
    const level = { batches: figure.batches.map((batch, i) => simplify(batch, posed[i], error)), error };
    const count = indexCount(level);
    if (count > 0 && count <= WORTHWHILE * indexCount(levels[levels.length - 1])) levels.push(level);
  }
  return levels;
}

/** The distance from which each level's error looks no larger than `tolerance` pixels of the whole frame. */
export function levelDistances(levels: readonly Level[], tolerance: number): number[] {
  const focalLength = HEIGHT / spread({ ...DEFAULT_CAMERA, fov: FOV });
  return levels.map(({ error }) => (error === 0 ? 0 : (error * focalLength) / tolerance));
}
