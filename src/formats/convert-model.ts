import { checkRig } from '../rig/check/check-rig.ts';
import { readGltfToCopy } from './gltf/read-gltf.ts';
import { repackGltf } from './gltf/write/repack.ts';
import { writeGlb } from './gltf/write/write-glb.ts';
import type { Bytes, ModelFile } from './model-file.ts';
import { nameErrors } from './name-errors.ts';
import { type ModelOptions, type ModelSource, type Read, readSource } from './read-model.ts';
import { parseFile, readRig } from './read-rig.ts';

/**
 * One GLB of a model and the motion given with it. A glTF model is copied whole, with the new clips appended.
 * Any other is read into a rig, and written from that.
 */
export async function convertModel(
  source: ModelSource,
  options: Pick<ModelOptions, 'poses' | 'figure'>,
): Promise<Read & { bytes: Bytes }> {
  let gltf: ModelFile | undefined;
  const { rig, warnings, figures } = await readSource(source, options, async (files, load) => {
    if (files[0].format !== 'gltf') return readRig(files, load);
    const figure = await parseFile(files[0], load, (file, progress) => {
      gltf = file;
      return readGltfToCopy(file, progress);
    });
    checkRig(figure);
    return figure;
  });
  if (!gltf) {
    const written = await writeGlb(rig);
    return { rig, figures, bytes: written.bytes, warnings: [...warnings, ...written.warnings] };
  }
  const [file, all] = [gltf, new Set(warnings)];
  const bytes = await nameErrors(file.name, () => repackGltf(file, rig, all));
  return { rig, figures, bytes, warnings: [...all] };
}
