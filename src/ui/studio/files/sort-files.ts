import { baseName } from '../../../formats/link-path.ts';
import { decodeText } from '../../../formats/text-encoding.ts';

export const PICTURE_TYPES = '.png,.jpg,.jpeg,.webp,.gif,.bmp,.avif';

const ENDINGS = {
  projects: /\.rigstage(\.zip)?$/i,
  models: /\.(gltf|glb|vrm|obj|bvh|zip)$/i,
  music: /\.(mp3|wav|ogg|oga|opus|flac|m4a|aac|weba)$/i,
  pictures: /\.(png|jpe?g|webp|gif|bmp|avif)$/i,
};

export type Sorted = Record<keyof typeof ENDINGS | 'poses' | 'others', File[]>;

export const isModel = (name: string): boolean => ENDINGS.models.test(name) && !ENDINGS.projects.test(name);

/** Pose text has no ending of its own. What tells it from a licence or a read-me is that it is mostly numbers. */
async function isPoseText(file: File): Promise<boolean> {
  if (/\.(mtl|bin|json)$/i.test(file.name)) return false;
  const text = decodeText(new Uint8Array(await file.slice(0, 4096).arrayBuffer())).replace(/\s/g, '');
  return text.replace(/[^\d.,;+-]/g, '').length > text.length / 2;
}

/** Files by what the studio does with them. Hidden files, such as the sidecars of macOS, are left out. */
export async function sortFiles(files: readonly File[]): Promise<Sorted> {
  const sorted: Sorted = { projects: [], models: [], music: [], pictures: [], poses: [], others: [] };
  for (const file of files.filter(({ name }) => !baseName(name).startsWith('.'))) {
    const named = Object.entries(ENDINGS).find(([, ending]) => ending.test(file.name))?.[0] as
      | keyof Sorted
      | undefined;
    sorted[named ?? ((await isPoseText(file)) ? 'poses' : 'others')].push(file);
  }
  return sorted;
}
