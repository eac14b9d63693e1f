import { mat4 } from 'wgpu-matrix';
import { Box, centreOf } from '../../../src/rig/bounds/box.ts';
import type { Clip } from '../../../src/rig/clip.ts';
import type { Vec3 } from '../../../src/rig/rig.ts';
import { samplePose, type WeightedClip, worldMatrices } from '../../../src/rig/sample/sample-pose.ts';
import type { Batch, Figure } from './merge-figure.ts';

/** A column-major skinning matrix for each of the figure's binds. */
export function paletteOf({ rig, binds }: Figure, pose: readonly WeightedClip[]): Float32Array {
  const worlds = worldMatrices(rig, samplePose(rig, pose));
  const palette = new Float32Array(16 * binds.length);
  binds.forEach(({ joint, inverse }, slot) => {
    mat4.multiply(worlds[joint], inverse, palette.subarray(16 * slot));
  });
  return palette;
}

/** Neither Babylon nor Babylon Lite interpolates, so a smooth clip needs a row for every frame shown. */
const BAKED_RATE = 60;

/** A palette for each frame of one loop, end to end. */
export function bakePalettes(
  figure: Figure,
  clip: Clip,
  mostFrames: number,
): { frames: number; palettes: Float32Array } {
  const frames = Math.min(Math.ceil(clip.duration * BAKED_RATE), mostFrames);
  const size = 16 * figure.binds.length;
  const palettes = new Float32Array(size * frames);
  for (let frame = 0; frame < frames; frame++)
    palettes.set(
      paletteOf(figure, [{ clip, time: (clip.duration * (frame + 0.5)) / frames, weight: 1 }]),
      size * frame,
    );
  return { frames, palettes };
}

export function skinPositions({ attributes }: Batch, palette: Float32Array): Float32Array {
  const { positions, joints, weights } = attributes;
  const skinned = new Float32Array(positions.length);
  for (let influence = 0; influence < weights.length; influence++) {
    const at = 3 * (influence >> 2);
    for (let row = 0; row < 3 && weights[influence] > 0; row++) {
      const first = 16 * joints[influence] + row;
      let placed = palette[first + 12];
      for (let axis = 0; axis < 3; axis++) placed += palette[first + 4 * axis] * positions[at + axis];
      skinned[at + row] += weights[influence] * placed;
    }
  }
  return skinned;
}

type Poses = readonly (readonly WeightedClip[])[];

function visitVertices(figure: Figure, poses: Poses, visit: (x: number, y: number, z: number) => void): void {
  for (const pose of poses) {
    const palette = paletteOf(figure, pose);
    for (const points of figure.batches.map((batch) => skinPositions(batch, palette))) {
      for (let at = 0; at < points.length; at += 3) visit(points[at], points[at + 1], points[at + 2]);
    }
  }
}

export function posedBox(figure: Figure, poses: Poses): Box {
  const box = new Box();
  visitVertices(figure, poses, (x, y, z) => box.add(x, y, z));
  return box;
}

/** A tight sphere for culling, around the figure throughout the clip. */
export function clipSphere(figure: Figure, clip: Clip): { centre: Vec3; radius: number } {
  const samples = 32;
  const poses = Array.from({ length: samples }, (_, i) => [
    { clip, time: (clip.duration * i) / samples, weight: 1 },
  ]);
  const centre = centreOf(posedBox(figure, poses));
  let squared = 0;
  visitVertices(figure, poses, (x, y, z) => {
    squared = Math.max(squared, (x - centre[0]) ** 2 + (y - centre[1]) ** 2 + (z - centre[2]) ** 2);
  });
  return { centre, radius: Math.sqrt(squared) };
}
