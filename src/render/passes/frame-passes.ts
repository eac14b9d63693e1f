import type { Frame } from '../frame.ts';
import { floor } from './floor.ts';
import { impostors } from './impostors.ts';
import { members } from './members.ts';
import type { Encoder, Pass } from './pass.ts';
import { shadows } from './shadows.ts';

/** A frame, in order, on either back end. */
export const PASSES: readonly Pass[] = [
  { encode: (gpu) => gpu.bakeImpostors() },
  shadows,
  { encode: (gpu, { view }) => gpu.begin('picture', view) },
  floor('opaque'),
  members('opaque'),
  { encode: (gpu) => gpu.compositeSmallMembers?.() },
  floor('blended'),
  impostors,
  members('blended'),
  { encode: (gpu) => gpu.end() },
];

export function encodeFrame(gpu: Encoder, frame: Frame): void {
  for (const pass of PASSES) if (!pass.program || gpu.isLoaded(pass.program)) pass.encode(gpu, frame);
}
