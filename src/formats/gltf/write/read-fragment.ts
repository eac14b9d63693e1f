import type { Material, Picture } from '../../../rig/material.ts';
import { findPictureFault } from '../../pictures/picture-format.ts';
import { parseJson } from '../file/lenient.ts';
import { passthroughMaterial } from '../file/schema.ts';
import { toMaterial, withTextures } from '../materials/materials.ts';

/** What a reader would draw of the JSON and the pictures that a material has kept. */
export function readFragment(fragment: object, pictures: readonly Picture[] = []): Material {
  const { entry, ...lists } = parseJson(passthroughMaterial, fragment);
  const drawn = [...pictures.entries()].filter(([, picture]) => picture && !findPictureFault(picture.bytes));
  return withTextures(toMaterial(entry), lists, new Map(drawn));
}
