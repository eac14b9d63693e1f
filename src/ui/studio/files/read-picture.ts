import { baseName } from '../../../formats/files/paths.ts';
import { alphaModeOf } from '../../../formats/pictures/alpha-mode.ts';
import { findPictureFault } from '../../../formats/pictures/picture-format.ts';
import { loadPicture, type Material, type Picture } from '../../../index.ts';
import { withoutExtension } from '../../../project/names.ts';
import { chooseFiles } from '../../files/choose-files.ts';
import type { Studio } from '../studio.ts';
import { PICTURE_TYPES } from './sort-files.ts';

export interface ReadPicture {
  readonly picture: Picture;
  /** Width over height. */
  readonly aspect: number;
  /** What its transparency asks of a material. */
  readonly alpha: Material['alpha'];
}

/** Takes whatever picture the browser can show. What glTF cannot hold becomes a PNG. */
export async function readPicture(file: File): Promise<ReadPicture> {
  const { bytes, width, height } = await loadPicture(file);
  const [name, aspect] = [baseName(file.name), width / height];
  const describe = async (picture: Picture): Promise<ReadPicture> => ({
    picture,
    aspect,
    alpha: await alphaModeOf(picture),
  });
  if (!findPictureFault(bytes)) return describe({ name, bytes });
  const canvas = new OffscreenCanvas(width, height);
  canvas.getContext('bitmaprenderer')?.transferFromImageBitmap(await createImageBitmap(file));
  const png = new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer());
  return describe({ name: `${withoutExtension(name)}.png`, bytes: png });
}

/** Asks for a picture, and hands it to `use` unless the user cancels or it cannot be read. */
export async function choosePicture(studio: Studio, use: (read: ReadPicture) => void): Promise<void> {
  const [file] = await chooseFiles({ accept: PICTURE_TYPES });
  if (file)
    await readPicture(file).then(use, (error) => studio.notices.fail(`Could not open ${file.name}`, error));
}
