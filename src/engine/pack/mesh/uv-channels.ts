import { SLOT_NAMES, type Slots, type Texture } from '../../../rig/material.ts';

export interface UvChannels {
  /** For each of a vertex's two pairs of texture coordinates, the texture whose set and transform it holds. */
  readonly channels: readonly Texture[];
  /** A bit for each slot that takes the second pair. */
  readonly second: number;
}

/**
 * Shares out a vertex's two pairs of texture coordinates. Textures that lie the same way share one.
 * A third way would find no room, and takes the pair that has its set.
 */
export function uvChannels(material: Slots<Texture>): UvChannels {
  const channels: Texture[] = [];
  let second = 0;
  SLOT_NAMES.forEach((slot, bit) => {
    const texture = material[slot];
    if (!texture) return;
    const hasSet = ({ uvSet }: Texture): boolean => uvSet === texture.uvSet;
    let channel = channels.findIndex(
      (other) => hasSet(other) && `${other.transform}` === `${texture.transform}`,
    );
    if (channel < 0) channel = channels.length < 2 ? channels.push(texture) - 1 : channels.findIndex(hasSet);
    if (channel === 1) second |= 1 << bit;
  });
  return { channels, second };
}
