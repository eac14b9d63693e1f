import { RigstageError } from '../../../rig/error.ts';
import type { Warnings } from '../../model-file.ts';
import type { Gltf, GltfDraco, GltfPrimitive } from './schema.ts';
import { TRIANGLES } from './schema.ts';

export const WEBP = 'EXT_texture_webp';
export const BASISU = 'KHR_texture_basisu';
export const INSTANCING = 'EXT_mesh_gpu_instancing';
export const VRM_EXTENSIONS = ['VRMC_vrm', 'VRM', 'VRMC_vrm_animation'] as const;

const READ = new Set([
  WEBP,
  BASISU,
  'EXT_meshopt_compression',
  INSTANCING,
  'KHR_draco_mesh_compression',
  'KHR_materials_emissive_strength',
  'KHR_materials_pbrSpecularGlossiness',
  'KHR_materials_transmission',
  'KHR_materials_unlit',
  'KHR_mesh_quantization',
  'KHR_meshopt_compression',
  'KHR_texture_transform',
  'KHR_xmp_json_ld',
  // What is not played of these has one warning of its own.
  ...VRM_EXTENSIONS,
  'VRMC_materials_mtoon',
  'VRMC_springBone',
]);

/** Names are VENDOR_scope_feature, and these scopes leave the shape and its keys alone, as VRM's additions do. */
const LOOKS_ONLY = /^VRMC_|_(materials?|textures?|techniques?|lights?|audio|xmp)(_|$)/i;

/** Refuses a file whose shape would come out wrong, and warns of every other extension that is not read. */
export function checkExtensions(gltf: Gltf, warnings: Warnings): void {
  const required = new Set(gltf.extensionsRequired);
  for (const name of [...required, ...gltf.extensionsUsed]) {
    if (READ.has(name)) continue;
    if (required.has(name) && !LOOKS_ONLY.test(name)) {
      throw new RigstageError(
        'unsupported',
        `its shape depends on the extension ${name}, which Rigstage cannot read. Export the model without it.`,
      );
    }
    warnings.add(`The extension ${name} is not supported. The model is shown without what it adds.`);
  }
}

/** A primitive's Draco data, unless it draws no triangles or holds all of them uncompressed as well. */
export function neededDraco(primitive: GltfPrimitive, { accessors }: Gltf): GltfDraco | undefined {
  const { attributes, indices, mode, extensions } = primitive;
  const draco = extensions?.KHR_draco_mesh_compression;
  if (!draco || mode < TRIANGLES) return undefined;
  const isAbsent = (index?: number): boolean =>
    index !== undefined && accessors[index].bufferView === undefined;
  return [indices, ...attributes.values()].some(isAbsent) ? draco : undefined;
}
