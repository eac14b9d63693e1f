import {
  KHRMaterialsEmissiveStrength,
  KHRMaterialsPBRSpecularGlossiness,
  KHRMaterialsUnlit,
  KHRTextureTransform,
} from '@gltf-transform/extensions';
import { RigstageError } from '../../rig/error.ts';
import type { Warnings } from '../model-file.ts';
import type { Gltf } from './schema.ts';

export const MATERIAL_EXTENSIONS = [
  KHRMaterialsEmissiveStrength,
  KHRMaterialsPBRSpecularGlossiness,
  KHRMaterialsUnlit,
  KHRTextureTransform,
];

export const WEBP = 'EXT_texture_webp';
const DRACO = 'KHR_draco_mesh_compression';

const READ = new Set<string>([
  ...MATERIAL_EXTENSIONS.map((extension) => extension.EXTENSION_NAME),
  WEBP,
  'KHR_mesh_quantization',
]);

/** Names are VENDOR_scope_feature, and these scopes leave the shape and its motion alone. */
const LOOKS_ONLY = /_(materials?|textures?|techniques?|lights?|audio|xmp)(_|$)/i;
/** Whether a file can be read without these depends on the uncompressed data that it also holds. */
const MESHOPT = /_meshopt_compression$/;

export function needsExtension(name: string): RigstageError {
  return new RigstageError(
    'unsupported',
    `its shape depends on the extension ${name}, which Rigstage cannot read. Export the model without it.`,
  );
}

/** The extension that holds a buffer view's data compressed, if any does. */
export function meshoptOf({ extensions }: Gltf['bufferViews'][number]): string | undefined {
  return [...extensions.keys()].find((name) => MESHOPT.test(name));
}

/** Refuses a file whose shape would come out wrong, and warns of every other extension that is not read. */
export function checkExtensions(gltf: Gltf, warnings: Warnings): void {
  for (const { attributes, indices, extensions } of gltf.meshes.flatMap((mesh) => mesh.primitives)) {
    const isAbsent = (index?: number): boolean =>
      index !== undefined && gltf.accessors[index].bufferView === undefined;
    if (extensions.get(DRACO) && [indices, ...attributes.values()].some(isAbsent))
      throw needsExtension(DRACO);
  }
  const required = new Set(gltf.extensionsRequired);
  for (const name of [...required, ...gltf.extensionsUsed]) {
    if (READ.has(name)) continue;
    if (name === DRACO || MESHOPT.test(name)) {
      warnings.add(`The extension ${name} is not supported. The file's uncompressed data is used.`);
    } else if (required.has(name) && !LOOKS_ONLY.test(name)) throw needsExtension(name);
    else warnings.add(`The extension ${name} is not supported. The model is loaded without what it adds.`);
  }
}
