import { detectFormat } from '../../../formats/files/detect-format.ts';
import { fromFile } from '../../../formats/files/given-file.ts';
import { baseName } from '../../../formats/files/paths.ts';

export const PICTURE_TYPES = '.png,.jpg,.jpeg,.webp,.gif,.bmp,.avif';

const ENDINGS = {
  projects: /\.rigstage(\.zip)?$/i,
  models: /\.(gltf|glb|vrm|vrma|fbx|obj|bvh)$/i,
  zips: /\.zip$/i,
  music: /\.(mp3|wav|ogg|oga|opus|flac|m4a|aac|weba)$/i,
  pictures: /\.(png|jpe?g|webp|gif|bmp|avif)$/i,
  environments: /\.hdr$/i,
};

export type Sorted = Record<keyof typeof ENDINGS | 'poses' | 'others', File[]>;

export const isModel = (name: string): boolean => ENDINGS.models.test(name);

/** Files by what the studio does with them. Hidden files, such as the sidecars of macOS, are left out. */
export async function sortFiles(files: readonly File[]): Promise<Sorted> {
  const sorted: Sorted = {
    projects: [],
    models: [],
    zips: [],
    music: [],
    pictures: [],
    environments: [],
    poses: [],
    others: [],
  };
  for (const file of files.filter(({ name }) => !baseName(name).startsWith('.'))) {
    const named = Object.entries(ENDINGS).find(([, ending]) => ending.test(file.name))?.[0] as
      | keyof Sorted
      | undefined;
    sorted[
      named ?? ((await detectFormat(fromFile(file)).catch(() => undefined)) === 'poses' ? 'poses' : 'others')
    ].push(file);
  }
  return sorted;
}
