import type { Frame, Pass } from '../frame.ts';
import { impostors } from './impostors.ts';
import { members } from './members.ts';
import type { Encoder } from './pass.ts';

/** The passes of scenery come with its code, and a frame has only those that it needs. */
const scenery =
  (name: keyof Frame['scenery']['passes']): Pass =>
  (gpu, frame) =>
    frame.scenery.passes[name]?.(gpu);

/** A frame, in order, on either back end. */
const PASSES: readonly Pass[] = [
  (gpu) => gpu.bakeImpostors(),
  scenery('shadows'),
  (gpu, { view }) => gpu.begin(view),
  scenery('opaqueFloor'),
  members('opaque'),
  (gpu) => gpu.compositeSmallMembers?.(),
  scenery('panorama'),
  scenery('blendedFloor'),
  impostors,
  members('blended'),
  (gpu) => gpu.end(),
];

export function encodeFrame(gpu: Encoder, frame: Frame): void {
  for (const pass of PASSES) pass(gpu, frame);
}
