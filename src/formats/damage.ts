import { RigstageError } from '../rig/error.ts';

export const EXPORT_AGAIN = 'The file is damaged: export or download it again.';

/** `fault` starts with the place, such as a line, a byte, or a path into the file's JSON. */
export function damaged(fault: string): RigstageError {
  return new RigstageError('invalid-file', `${fault}. ${EXPORT_AGAIN}`);
}
