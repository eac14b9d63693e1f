export type ErrorCode =
  /** An argument is not what the call takes. */
  | 'invalid-argument'
  /** A rig contradicts itself. */
  | 'invalid-rig'
  /** A file is damaged, or is not a model. */
  | 'invalid-file'
  /** A file could not be fetched, or was not among those given. */
  | 'missing-file'
  /** A file needs a feature that Rigstage lacks. */
  | 'unsupported'
  /** More than Rigstage or the device can hold. */
  | 'too-large'
  /** The back end asked for, or any at all, cannot start. */
  | 'no-backend'
  /** The GPU refused some work, or was lost during it. */
  | 'gpu'
  /** A worker could not start, or failed. */
  | 'worker'
  /** A load was cancelled by its signal. */
  | 'aborted'
  /** The stage, model or crowd is no longer there. */
  | 'disposed';

/** What every failing call throws or rejects with. The message names the place, the cause and the remedy. */
export class RigstageError extends Error {
  override readonly name = 'RigstageError';
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

/** The words of anything that was thrown. */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
