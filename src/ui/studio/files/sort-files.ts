import { type FileKind, kindByName, kindOf } from '../../../formats/files/file-kinds.ts';
import { baseName } from '../../../formats/files/paths.ts';

export const PICTURE_TYPES = '.png,.jpg,.jpeg,.webp,.gif,.bmp,.avif';

export type Sorted = Record<FileKind, File[]>;

export const isModel = (name: string): boolean => kindByName(name) === 'models';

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
  for (const file of files.filter(({ name }) => !baseName(name).startsWith('.')))
    sorted[await kindOf(file)].push(file);
  return sorted;
}
