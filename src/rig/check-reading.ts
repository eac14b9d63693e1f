import { checkPositive } from './check-call.ts';
import { checkFields, refuse } from './check-value.ts';

interface ReadingOptions {
  readonly signal?: unknown;
  readonly onProgress?: unknown;
  readonly poses?: { readonly secondsPerRow?: number };
}

/** Checks the options that every way of reading a file takes. `others` names those of the caller's own. */
export function checkReading(options: ReadingOptions, ...others: string[]): void {
  checkFields(options, 'options', ['signal', 'onProgress', 'poses', ...others]);
  const { signal, onProgress, poses = {} } = options;
  if (signal !== undefined && !(signal instanceof AbortSignal)) refuse('signal', 'an AbortSignal', signal);
  if (onProgress !== undefined && typeof onProgress !== 'function')
    refuse('onProgress', 'a function', onProgress);
  checkFields(poses, 'poses', ['map', 'secondsPerRow', 'columns']);
  if (poses.secondsPerRow !== undefined) checkPositive(poses.secondsPerRow, 'poses.secondsPerRow');
}
