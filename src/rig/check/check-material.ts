import type { GltfData } from '../gltf-data.ts';
import type { Material, Picture, Texture } from '../material.ts';
import {
  checkArray,
  checkChoice,
  checkLength,
  checkNumber,
  checkNumbers,
  checkObject,
  checkString,
  refuse,
} from './check-value.ts';

export const TEXTURE_SLOTS = ['texture', 'emissiveTexture'] as const;

function checkPicture(picture: Picture, place: string): void {
  checkObject(picture, place);
  checkString(picture.name, `${place}.name`);
  if (!(picture.bytes instanceof Uint8Array)) refuse(`${place}.bytes`, 'a Uint8Array', picture.bytes);
}

/** What the JSON holds is checked by the writer, which alone reads it. */
export function checkGltfData(data: GltfData, place: string): void {
  checkObject(data, place);
  const { json, pictures = [] } = data;
  checkString(json, `${place}.json`);
  checkArray(pictures, `${place}.pictures`);
  for (const [i, picture] of pictures.entries()) checkPicture(picture, `${place}.pictures[${i}]`);
}

/** Checks the two fields that most things in a rig may have. */
export function checkNameAndGltf({ name, gltf }: { name?: string; gltf?: GltfData }, place: string): void {
  if (name !== undefined) checkString(name, `${place}.name`);
  if (gltf !== undefined) checkGltfData(gltf, `${place}.gltf`);
}

function checkTexture(texture: Texture, place: string): void {
  checkObject(texture, place);
  const { picture, transform, wrap, magnify, minify = 'linear', mipmaps = 'linear' } = texture;
  checkPicture(picture, `${place}.picture`);
  if (transform !== undefined) checkNumbers(transform, `${place}.transform`, 6);
  checkArray(wrap, `${place}.wrap`);
  checkLength(wrap, `${place}.wrap`, 2, 'u and v');
  for (const axis of [0, 1]) checkChoice(wrap[axis], `${place}.wrap[${axis}]`, ['repeat', 'mirror', 'clamp']);
  checkChoice(magnify, `${place}.magnify`, ['linear', 'nearest']);
  checkChoice(minify, `${place}.minify`, ['linear', 'nearest']);
  checkChoice(mipmaps, `${place}.mipmaps`, ['linear', 'nearest', 'none']);
}

/** Checks all but the textures' `uvSet`, which depends on the mesh. */
export function checkMaterial(material: Material, place: string): void {
  checkObject(material, place);
  checkNameAndGltf(material, place);
  checkNumbers(material.color, `${place}.color`, 3, 0, 1);
  checkNumber(material.opacity, `${place}.opacity`, 0, 1);
  checkNumbers(material.specular, `${place}.specular`, 3, 0, 1);
  checkNumber(material.shininess, `${place}.shininess`, 1);
  checkNumbers(material.emissive, `${place}.emissive`, 3, 0);
  checkChoice(material.unlit, `${place}.unlit`, [true, false]);
  checkChoice(material.alpha, `${place}.alpha`, ['opaque', 'mask', 'blend']);
  checkNumber(material.cutoff, `${place}.cutoff`);
  checkChoice(material.twoSided, `${place}.twoSided`, [true, false]);
  if (material.transmission !== undefined) checkNumber(material.transmission, `${place}.transmission`, 0, 1);
  for (const slot of TEXTURE_SLOTS) {
    if (material[slot] !== undefined) checkTexture(material[slot], `${place}.${slot}`);
  }
}
