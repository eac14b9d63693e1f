import type { GltfData } from '../../rig/gltf-data.ts';
import type { Picture, Texture } from '../../rig/material.ts';
import type { Fragment } from '../gltf/write/entries.ts';
import { addTexture } from '../gltf/write/textures.ts';

/** A specular map is not drawn, but glTF has a place for it. This gives a material to which an export adds the rest. */
export function carrySpecularMap(specular: Texture): GltfData {
  const fragment: Fragment = { entry: {} };
  const pictures: Picture[] = [];
  // Only a slanted texture is warned of, and this is at most scaled, turned and shifted.
  const specularColorTexture = addTexture(specular, fragment, pictures, new Set());
  fragment.entry = {
    pbrMetallicRoughness: { metallicFactor: 0 },
    extensions: { KHR_materials_specular: { specularColorTexture } },
  };
  return { json: JSON.stringify(fragment), pictures };
}
