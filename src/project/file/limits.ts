import { LIMITS } from '../../formats/limits.ts';
import { RigstageError } from '../../rig/error.ts';

/** The reader refuses more, so nothing that has more is written. */
const PROJECT_LIMITS = {
  /** Version 1 has a file for every array of every mesh. */
  files: 2 ** 19,
  bytes: Math.min(LIMITS.bytes, LIMITS.unzippedBytes),
  /** Parsed, it takes many times as much. */
  'bytes of JSON': 2 ** 27,
  /** Of the arrays that are made in order to show a project. Parts and channels can share their sources without end. */
  'bytes of keys and of moved or resized parts': 2 ** 30,
};

export function checkProjectLimit(things: keyof typeof PROJECT_LIMITS, count: number): void {
  if (count <= PROJECT_LIMITS[things]) return;
  const [found, most] = [count, PROJECT_LIMITS[things]].map((number) => number.toLocaleString('en'));
  throw new RigstageError(
    'too-large',
    `The project has ${found} ${things}, and the limit is ${most}. Remove some clips, parts or pictures.`,
  );
}
