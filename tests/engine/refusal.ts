import { expect } from 'vitest';
import { RigstageError } from '../../src/index.ts';

/** `call` may throw or reject. */
export async function expectRefused(call, code, words) {
  const error = await (async () => call())().then(
    () => 'no error',
    (thrown) => thrown,
  );
  expect(error).toBeInstanceOf(RigstageError);
  expect([error.code, error.message]).toEqual([code, expect.stringMatching(words)]);
}
