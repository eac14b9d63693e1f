import { RigstageError } from '../../../rig/error.ts';

export const EXPORT_AGAIN = 'The file is damaged: export or download it again.';

/** `fault` starts with the place, as a path into the file's JSON. */
export function damaged(fault: string): RigstageError {
  return new RigstageError('invalid-file', `${fault}. ${EXPORT_AGAIN}`);
}

/** An entry of one of the file's lists, as a message shows it: `meshes[2] ("Head")`. */
export function entryName(list: string, index: number, name?: string): string {
  return name ? `${list}[${index}] ("${name}")` : `${list}[${index}]`;
}
