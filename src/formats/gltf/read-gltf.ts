import { ArrayChecker } from '../../rig/check-arrays.ts';
import type { Rig } from '../../rig/rig.ts';
import type { ModelFile, Warnings } from '../model-file.ts';
import { Accessors } from './accessors.ts';
import { readViews } from './buffers.ts';
import { chargeAccessors, enforceStatedLimits } from './claims.ts';
import { readClips } from './clips.ts';
import { readContainer } from './container.ts';
import type { DracoReader } from './draco.ts';
import { checkExtensions, neededDraco } from './extensions.ts';
import { readJoints } from './joints.ts';
import { readMaterials } from './materials.ts';
import { readParts } from './parts.ts';
import { readPictures } from './pictures.ts';
import type { Reading } from './reading.ts';
import { checkJson, type Gltf } from './schema.ts';

/** The least advance that is worth a report, which may be a message to another thread. */
const PROGRESS_STEP = 0.02;

async function loadDraco(gltf: Gltf): Promise<DracoReader | undefined> {
  if (!gltf.meshes.some(({ primitives }) => primitives.some((one) => neededDraco(one, gltf))))
    return undefined;
  return (await import('./draco.ts')).DracoReader.create();
}

/** Gives a function to be told of each piece of `total` that is done. */
function trackProgress(total: number, onProgress?: (fraction: number) => void): (amount: number) => void {
  let [done, told] = [0, 0];
  return (amount) => {
    done += amount;
    const fraction = Math.min(done / total, 1);
    if (!(fraction >= told + PROGRESS_STEP)) return;
    told = fraction;
    onProgress?.(fraction);
  };
}

/**
 * Errors do not yet name the file, and the rig has yet to pass `checkRig`: `readModel` sees to both.
 * `arrays` learns which arrays are sound, and is to be given to `checkRig`.
 */
export async function readGltf(
  file: ModelFile,
  warnings: Warnings,
  onProgress?: (fraction: number) => void,
  arrays = new ArrayChecker(),
): Promise<Rig> {
  const { json, binary } = readContainer(file.bytes);
  const gltf = checkJson(json);
  checkExtensions(gltf, warnings);
  enforceStatedLimits(gltf);

  const [{ views, budget }, draco] = await Promise.all([readViews(gltf, file, binary), loadDraco(gltf)]);
  const advance = trackProgress(chargeAccessors(gltf, budget), onProgress);
  const accessors = new Accessors(gltf, views, arrays, advance);
  const reading: Reading = { gltf, views, accessors, arrays, budget, warnings, draco };

  const joints = readJoints(reading);
  const parts = await readParts(
    joints,
    (indices) => readMaterials(indices, gltf, (images) => readPictures(images, file, reading)),
    reading,
  );
  return { name: file.name, joints, parts, clips: readClips(joints, reading) };
}
