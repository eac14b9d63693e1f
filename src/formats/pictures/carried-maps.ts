import type { GltfData } from '../../rig/gltf-data.ts';
import type { Picture, Texture } from '../../rig/material.ts';
import type { Fragment } from '../gltf/write/entries.ts';
import { addTexture } from '../gltf/write/textures.ts';

/** Maps that are not drawn, but that glTF has a place for. */
export interface CarriedMaps {
  readonly normal?: Texture;
  /** Multiplies the slopes of `normal`. */
  readonly normalScale?: number;
  readonly occlusion?: Texture;
  readonly specular?: Texture;
}

/** The maps as a glTF material, to which an export adds all that is drawn. */
export function carryMaps({ normal, normalScale, occlusion, specular }: CarriedMaps): GltfData {
  const fragment: Fragment = { entry: {} };
  const pictures: Picture[] = [];
  // Only a slanted texture is warned of, and these are at most scaled, turned and shifted.
  const add = (texture: Texture) => addTexture(texture, fragment, pictures, new Set());
  fragment.entry = {
    pbrMetallicRoughness: { metallicFactor: 0 },
    normalTexture: normal && { ...add(normal), scale: normalScale },
    occlusionTexture: occlusion && add(occlusion),
    extensions: specular && { KHR_materials_specular: { specularColorTexture: add(specular) } },
  };
  return { json: JSON.stringify(fragment), pictures };
}
