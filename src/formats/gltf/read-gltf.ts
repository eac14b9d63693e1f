import { checkLimit } from '../../rig/check-rig.ts';
import type { Rig } from '../../rig/rig.ts';
import type { ModelFile, Warnings } from '../model-file.ts';
import { Accessors } from './accessors.ts';
import { Budget } from './budget.ts';
import { readViews } from './buffers.ts';
import { readClips } from './clips.ts';
import { readContainer } from './container.ts';
import { checkExtensions } from './extensions.ts';
import { readJoints } from './joints.ts';
import { readMaterials } from './materials.ts';
import { readParts } from './parts.ts';
import { readPictures } from './pictures.ts';
import type { Reading } from './reading.ts';
import { checkJson } from './schema.ts';
import { unpack } from './unpack.ts';

/** Errors do not yet name the file, and the rig has yet to pass `checkRig`: `readModel` sees to both. */
export async function readGltf(file: ModelFile, warnings: Warnings): Promise<Rig> {
  const { json, binary } = readContainer(file.bytes);
  const gltf = checkJson(json);
  checkLimit('joints', gltf.nodes.length);
  checkLimit('clips', gltf.animations.length);
  checkExtensions(gltf, warnings);

  const views = await readViews(gltf, file, binary);
  const buffers = new Set([file.bytes, ...views].map(({ buffer }) => buffer));
  const budget = new Budget([...buffers].reduce((sum, { byteLength }) => sum + byteLength, 0));
  const root = await unpack(gltf, views, budget);
  const reading: Reading = { gltf, accessors: new Accessors(root.listAccessors()), budget, warnings };

  const joints = readJoints(reading);
  const parts = await readParts(
    joints,
    (indices) => readMaterials(indices, root, (images) => readPictures(images, file, views, reading)),
    reading,
  );
  return { name: file.name, joints, parts, clips: readClips(joints, reading) };
}
