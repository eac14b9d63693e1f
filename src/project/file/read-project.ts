import { unzipSync } from 'fflate';
import { enforceLimit } from '../../formats/limits.ts';
import type { Bytes } from '../../formats/model-file.ts';
import { messageOf, RigstageError } from '../../rig/error.ts';
import { damaged, type Unpacked, unpackProject } from './unpack.ts';

function unzip(name: string, bytes: Uint8Array): Map<string, Bytes> {
  let total = 0;
  try {
    const files = unzipSync(bytes, {
      filter({ size, originalSize }) {
        total += Math.max(size, originalSize);
        enforceLimit('unzippedBytes', total);
        return true;
      },
    });
    return new Map(Object.entries(files as Record<string, Bytes>));
  } catch (error) {
    if (error instanceof RigstageError) throw new RigstageError(error.code, `${name}: ${error.message}`);
    throw damaged(name, messageOf(error));
  }
}

/** Reads a `.rigstage` file, or throws a `RigstageError` that names it. */
export function readProject(name: string, bytes: Uint8Array): Unpacked {
  const files = unzip(name, bytes);
  const [json, place] = ['project.json', 'workplace.json'].map((path) =>
    new TextDecoder().decode(files.get(path)),
  );
  if (!json) throw damaged(name, 'it holds no project.json');
  return unpackProject(name, json, files, place);
}
