import { checkChoice, checkNumber } from '../../rig/check/check-value.ts';

/** How far small members may be drawn more simply, on a stage or in a three.js scene. */
export interface DetailOptions {
  /** `'auto'`, the default, may draw distant members more simply. `'full'` never does. */
  readonly detail?: 'auto' | 'full';
  /** The most megabytes of GPU memory for the pictures that stand in for small members. 128 by default; 0 for none. */
  readonly impostorMemory?: number;
}

export interface DetailSetup {
  /** Whether models get detail levels. */
  readonly simplify: boolean;
  /** Bytes. */
  readonly impostorBudget: number;
}

export function toDetailSetup({ detail = 'auto', impostorMemory = 128 }: DetailOptions): DetailSetup {
  const simplify = checkChoice(detail, 'detail', ['auto', 'full']) === 'auto';
  checkNumber(impostorMemory, 'impostorMemory', 0);
  return { simplify, impostorBudget: simplify ? 1e6 * impostorMemory : 0 };
}
