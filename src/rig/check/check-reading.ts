import { checkFields, checkObject, checkPositive, refuse } from './check-value.ts';

interface ReadingOptions {
  readonly signal?: unknown;
  readonly onProgress?: unknown;
  readonly joints?: object;
  readonly poses?: { readonly secondsPerRow?: number };
}

export function checkJointMap(joints: object = {}): void {
  checkObject(joints, 'joints');
  if (Symbol.iterator in joints) refuse('joints', 'a plain object, such as { Hips: "pelvis" }', joints);
  for (const [name, match] of Object.entries(joints)) {
    if (typeof match !== 'string' && match !== null)
      refuse(`joints[${JSON.stringify(name)}]`, "the name of one of the model's joints, or null", match);
  }
}

/** Checks the options that every way of reading a file takes. `others` names those of the caller's own. */
export function checkReading(options: ReadingOptions, ...others: string[]): void {
  checkFields(options, 'options', ['signal', 'onProgress', 'poses', 'joints', ...others]);
  checkJointMap(options.joints);
  const { signal, onProgress, poses = {} } = options;
  if (signal !== undefined && !(signal instanceof AbortSignal)) refuse('signal', 'an AbortSignal', signal);
  if (onProgress !== undefined && typeof onProgress !== 'function')
    refuse('onProgress', 'a function', onProgress);
  checkFields(poses, 'poses', ['map', 'secondsPerRow', 'columns']);
  if (poses.secondsPerRow !== undefined) checkPositive(poses.secondsPerRow, 'poses.secondsPerRow');
}
