import { createJoint, type Rig, type Vec3 } from '../../rig/rig.ts';
import { stemOf } from '../files/paths.ts';
import type { Warnings } from '../model-file.ts';
import { createProgress, type Progress } from '../progress.ts';
import { TextScanner } from '../text/text-scanner.ts';
import { createBoneFigure } from './bone-figure.ts';
import { type BvhJoint, readHierarchy } from './hierarchy.ts';
import { readMotion } from './motion.ts';
import { repairRelativePositions } from './relative-positions.ts';
import { standUp } from './stand-up.ts';

/** Where each joint is at rest, when none is turned. */
function findOrigins(joints: readonly BvhJoint[]): Vec3[] {
  const origins: Vec3[] = [];
  for (const { parent, offset } of joints) {
    const [x, y, z] = parent < 0 ? [0, 0, 0] : origins[parent];
    origins.push([x + offset[0], y + offset[1], z + offset[2]]);
  }
  return origins;
}

/** A figure of bones, with one clip named after the file. Errors name the line; `readModel` adds the file. */
export async function readBvh(
  name: string,
  bytes: Uint8Array,
  warnings: Warnings,
  progress: Progress = createProgress(),
): Promise<Rig> {
  const scanner = new TextScanner(bytes);
  const joints = readHierarchy(scanner);
  const motion = await readMotion(scanner, joints, warnings, progress);
  if (motion) repairRelativePositions(motion.tracks, joints, warnings);
  else warnings.add('The file has a skeleton, but no motion.');
  const origins = findOrigins(joints);
  const rig: Rig = {
    name,
    joints: joints.map(({ name, parent, offset }) => createJoint(name, parent, { translation: offset })),
    parts: createBoneFigure(joints, origins),
    clips: motion ? [{ name: stemOf(name), ...motion }] : [],
  };
  return standUp(rig, origins, warnings);
}
