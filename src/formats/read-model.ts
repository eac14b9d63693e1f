import { checkRig } from '../rig/check-rig.ts';
import { messageOf, RigstageError } from '../rig/error.ts';
import type { Rig } from '../rig/rig.ts';
import { EXPORT_AGAIN } from './gltf/damage.ts';
import { readGltf } from './gltf/read-gltf.ts';
import type { ModelFile, Warnings } from './model-file.ts';
import { openFiles } from './open-files.ts';
import { openUrl } from './open-url.ts';
import type { ReadOptions } from './read-options.ts';

/** An absolute URL, or a model's file and those it refers to, in any order. */
export type ModelSource = { url: string } | { files: readonly File[] };

function open(source: ModelSource, warnings: Warnings): Promise<ModelFile> {
  const { url, files }: { url?: unknown; files?: unknown } = source ?? {};
  if (typeof url === 'string') return openUrl(url);
  if (Array.isArray(files) && files.length > 0 && files.every((file) => typeof file?.name === 'string')) {
    return openFiles(files, warnings);
  }
  throw new RigstageError('invalid-argument', 'There is no model to load. Give a URL, or at least one File.');
}

function nameFile(name: string, error: unknown): RigstageError {
  if (error instanceof RigstageError) {
    return new RigstageError(error.code, `${name}: ${error.message}`, { cause: error.cause });
  }
  // An engine throws a RangeError when it has no room for an array or a string.
  const [code, remedy] =
    error instanceof RangeError
      ? (['too-large', 'Simplify the model.'] as const)
      : (['invalid-file', EXPORT_AGAIN] as const);
  return new RigstageError(code, `${name} could not be read (${messageOf(error)}). ${remedy}`, {
    cause: error,
  });
}

/**
 * Reads a glTF or GLB model into a rig that has passed `checkRig`, or rejects with a `RigstageError`.
 * `warnings` tells what was repaired or left out.
 *
 * @example
 * const { rig, warnings } = await readModel({ files: [...input.files] });
 */
export async function readModel(
  source: ModelSource,
  { onProgress, signal }: ReadOptions = {},
): Promise<{ rig: Rig; warnings: string[] }> {
  signal?.throwIfAborted();
  const warnings: Warnings = new Set();
  const file = await open(source, warnings);
  const rig = await readGltf(file, warnings).catch((error: unknown) => {
    throw nameFile(file.name, error);
  });
  try {
    checkRig(rig);
  } catch (error) {
    throw new RigstageError('invalid-file', `${messageOf(error)} ${EXPORT_AGAIN}`);
  }
  signal?.throwIfAborted();
  onProgress?.(1);
  return { rig, warnings: [...warnings] };
}
