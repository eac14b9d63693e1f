import { messageOf, RigstageError } from '../rig/error.ts';

const CAUSES: Record<string, string> = {
  ENOENT: 'there is no such file or folder. Check the path',
  ENOTDIR: 'part of its path is not a folder. Check the path',
  EISDIR: 'it is a folder. Name a file',
  EACCES: 'permission was denied. Change its permissions, or use another place',
  EROFS: 'the disk is read-only. Use another place',
  ENOSPC: 'the disk is full. Make room, or use another place',
};

/** Returns a handler that puts the file system's refusal into plain words. */
export function fileFault(path: string, action: 'read' | 'written'): (cause: NodeJS.ErrnoException) => never {
  return (cause) => {
    const message = `${path} could not be ${action}: ${CAUSES[cause.code ?? ''] ?? messageOf(cause)}.`;
    throw new RigstageError('missing-file', message, { cause });
  };
}
