import { messageOf, RigstageError } from '../rig/error.ts';
import { EXPORT_AGAIN } from './damage.ts';

/** Makes whatever was thrown a `RigstageError` that starts with a file's name. */
export function nameError(name: string, error: unknown): RigstageError {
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

export async function nameErrors<Result>(
  name: string,
  work: () => Result | Promise<Result>,
): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    throw nameError(name, error);
  }
}
