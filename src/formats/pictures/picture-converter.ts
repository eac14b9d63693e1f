import type { Picture } from '../../rig/material.ts';
import { memoize } from '../../rig/memoize.ts';
import { enforceLimit } from '../limits.ts';
import type { ModelFile } from '../model-file.ts';
import { nameErrors } from '../name-errors.ts';
import { findPictureFault } from './picture-format.ts';
import { pictureSize } from './picture-size.ts';
import { toPicture } from './to-picture.ts';

/** A map is drawn, or only carried for an export. */
export type PictureUse = 'drawn' | 'carried';

/** `toPicture` for the files of one figure, each once. One that would pass a limit is refused by its header. */
export function createPictureConverter(): Record<PictureUse, (file: ModelFile) => Promise<Picture>> {
  const convert = memoize(toPicture);
  let [pixels, packedPixels] = [0, 0];
  const drawn = memoize(async (file: ModelFile) => {
    await nameErrors(file.name, () => {
      const [width, height] = pictureSize(file);
      const packed = findPictureFault(file.bytes) ? Math.max(width * height - file.bytes.length, 0) : 0;
      enforceLimit('pixels', pixels + width * height, 'at least');
      enforceLimit('packedPixels', packedPixels + packed, 'at least');
      pixels += width * height;
      packedPixels += packed;
    });
    return convert(file);
  });
  // A map that is only carried is not decoded, unless it has to become a PNG.
  return { drawn, carried: (file) => (findPictureFault(file.bytes) ? drawn(file) : convert(file)) };
}
