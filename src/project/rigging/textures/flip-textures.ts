import { type Material, mapSlots, type Texture, texturesOf } from '../../../rig/material.ts';
import { memoize } from '../../../rig/memoize.ts';
import type { Project, ProjectPart } from '../../project.ts';
import { changeParts } from '../look-edits.ts';

export const NO_TRANSFORM = [1, 0, 0, 1, 0, 0] as const;

/** A flip is a transform that turns v round, so every export and every earlier studio keeps it. */
const isFlipped = ({ transform = NO_TRANSFORM }: Texture): boolean => transform[3] < 0;

const allTextures = memoize((parts: readonly ProjectPart[]) =>
  parts.flatMap(({ material }) => texturesOf(material)),
);

export const hasTextures = ({ parts }: Project): boolean => allTextures(parts).length > 0;

/** Whether most of them are. */
export function areTexturesFlipped({ parts }: Project): boolean {
  const textures = allTextures(parts);
  return 2 * textures.filter(isFlipped).length > textures.length;
}

function flip({ transform: [a, b, c, d, e, f] = NO_TRANSFORM, ...texture }: Texture): Texture {
  const transform = [a, 0 - b, c, 0 - d, e, 1 - f] as const;
  return transform.every((value, i) => value === NO_TRANSFORM[i]) ? texture : { ...texture, transform };
}

/** Turns every map of every part upside down, or back. */
export function setTexturesFlipped(project: Project, flipped: boolean): Project {
  const change = memoize((material: Material): Material => {
    const maps = mapSlots((slot) => {
      const texture = material[slot];
      return texture && isFlipped(texture) !== flipped ? flip(texture) : undefined;
    });
    return texturesOf(maps).length > 0 ? { ...material, ...maps } : material;
  });
  return changeParts(project, [...project.parts.keys()], (part) => ({
    ...part,
    material: change(part.material),
  }));
}
