import { baseName } from '../../../formats/link-path.ts';
import { type Picture, RigstageError } from '../../../index.ts';
import { chooseFiles } from '../../choose-files.ts';
import type { Studio } from '../studio.ts';
import { PICTURE_TYPES } from './sort-files.ts';

export interface ReadPicture {
  readonly picture: Picture;
  /** Width over height. */
  readonly aspect: number;
}

/** Takes whatever picture the browser can show. What glTF cannot hold becomes a PNG. */
export async function readPicture(file: File): Promise<ReadPicture> {
  const bitmap = await createImageBitmap(file).catch(() => {
    const message = `${file.name} is not a picture that this browser can show. Save it as PNG, JPEG or WebP.`;
    throw new RigstageError('invalid-file', message);
  });
  const { width, height } = bitmap;
  const head = String.fromCharCode(...new Uint8Array(await file.slice(0, 12).arrayBuffer()));
  let encoded: Blob = file;
  if (!/^(\x89PNG|\xff\xd8\xff|RIFF.{4}WEBP)/s.test(head)) {
    const canvas = new OffscreenCanvas(width, height);
    canvas.getContext('2d')?.drawImage(bitmap, 0, 0);
    encoded = await canvas.convertToBlob();
  }
  bitmap.close();
  return {
    picture: { name: baseName(file.name), bytes: new Uint8Array(await encoded.arrayBuffer()) },
    aspect: width / height,
  };
}

/** Asks for a picture, and hands it to `use` unless the user cancels or it cannot be read. */
export async function choosePicture(studio: Studio, use: (read: ReadPicture) => void): Promise<void> {
  const [file] = await chooseFiles({ accept: PICTURE_TYPES });
  if (file)
    await readPicture(file).then(use, (error) => studio.notices.fail(`Could not open ${file.name}`, error));
}
