import { expose } from 'comlink';
import { type ErrorCode, messageOf, RigstageError } from '../rig/error.ts';

/** A `RigstageError` as plain data: Comlink would drop its class and code. */
export interface Failure {
  readonly code: ErrorCode;
  readonly message: string;
}

/** Data on its way from one worker to the other, which the page passes on uncopied. */
export interface Parcel<Value> {
  readonly value: Value;
  readonly transferables: Transferable[];
}

export function toFailure(error: unknown): Failure {
  if (error instanceof RigstageError) return { code: error.code, message: error.message };
  return {
    code: 'worker',
    message: `Rigstage's worker failed: ${messageOf(error)}. Try again, and report it if it recurs.`,
  };
}

/** Offers an object's methods to the page. Whatever they throw arrives there as a `Failure`. */
export function exposeCalls(calls: object): void {
  const guard =
    (name: string | symbol) =>
    async (...args: unknown[]): Promise<unknown> => {
      try {
        return await Reflect.get(calls, name).apply(calls, args);
      } catch (error) {
        throw toFailure(error);
      }
    };
  expose(new Proxy({}, { get: (_, name) => guard(name) }));
}
