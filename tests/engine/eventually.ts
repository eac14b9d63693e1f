import { expect } from 'vitest';

/** Polls until an expectation holds. The limit only ends a hang: a software GPU on a busy machine is slow. */
export const eventually = (read) => expect.poll(read, { timeout: 60_000, interval: 100 });
