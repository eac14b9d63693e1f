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
import type { Material, Texture } from './material.ts';

export const TEXTURE_SLOTS = ['texture', 'emissiveTexture'] as const;

function checkTexture(texture: Texture, place: string): void {
  checkObject(texture, place);
  const { picture, transform, wrap, magnify } = texture;
  checkObject(picture, `${place}.picture`);
  checkString(picture.name, `${place}.picture.name`);
  if (!(picture.bytes instanceof Uint8Array)) refuse(`${place}.picture.bytes`, 'a Uint8Array', picture.bytes);
  if (transform !== undefined) checkNumbers(transform, `${place}.transform`, 6);
  checkArray(wrap, `${place}.wrap`);
  checkLength(wrap, `${place}.wrap`, 2, 'u and v');
  for (const axis of [0, 1]) checkChoice(wrap[axis], `${place}.wrap[${axis}]`, ['repeat', 'mirror', 'clamp']);
  checkChoice(magnify, `${place}.magnify`, ['linear', 'nearest']);
}

/** Checks all but the textures' `uvSet`, which depends on the mesh. */
export function checkMaterial(material: Material, place: string): void {
  checkObject(material, place);
  checkNumbers(material.color, `${place}.color`, 3, 0, 1);
  checkNumber(material.opacity, `${place}.opacity`, 0, 1);
  checkNumbers(material.specular, `${place}.specular`, 3, 0, 1);
  checkNumber(material.shininess, `${place}.shininess`, 1);
  checkNumbers(material.emissive, `${place}.emissive`, 3, 0);
  checkChoice(material.unlit, `${place}.unlit`, [true, false]);
  checkChoice(material.alpha, `${place}.alpha`, ['opaque', 'mask', 'blend']);
  checkNumber(material.cutoff, `${place}.cutoff`);
  checkChoice(material.twoSided, `${place}.twoSided`, [true, false]);
  for (const slot of TEXTURE_SLOTS) {
    if (material[slot] !== undefined) checkTexture(material[slot], `${place}.${slot}`);
  }
}
