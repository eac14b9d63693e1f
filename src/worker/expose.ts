import { expose } from 'comlink';
import { type ErrorCode, messageOf, RigstageError } from '../rig/error.ts';

/** A `RigstageError` as plain data: Comlink would drop its class and code. */
export interface Failure {
  readonly code: ErrorCode;
  readonly message: string;
}

export function toFailure(error: unknown): Failure {
  if (error instanceof RigstageError) return { code: error.code, message: error.message };
  return {
    code: 'worker',
    message: `Rigstage's worker failed: ${messageOf(error)}. Try again, and report it if it recurs.`,
  };
}

/** The name of a Web Lock that a worker holds for as long as it lives. */
export interface LockNotice {
  readonly lock: string;
}

/** Resolves once the page has been told of the lock, or where there are none, as on a page without HTTPS. */
function holdLock(): Promise<unknown> {
  return new Promise((resolve) => {
    const lock = `rigstage ${crypto.randomUUID()}`;
    const hold = (): Promise<never> =>
      new Promise(() => resolve(self.postMessage({ lock } satisfies LockNotice)));
    navigator.locks.request(lock, hold).catch(resolve);
  }).catch(() => {});
}

/** Offers an object's methods to the page, from a worker or through `port`. Whatever they throw arrives there as a `Failure`. */
export function exposeCalls(calls: object, port?: MessagePort): void {
  const watched = port ? undefined : holdLock();
  const guard =
    (name: string | symbol) =>
    async (...args: unknown[]): Promise<unknown> => {
      try {
        await watched;
        return await Reflect.get(calls, name).apply(calls, args);
      } catch (error) {
        throw toFailure(error);
      }
    };
  expose(new Proxy({}, { get: (_, name) => guard(name) }), port);
}
