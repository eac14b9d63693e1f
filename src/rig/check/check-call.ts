import { RigstageError } from '../error.ts';
import { isFloat, refuse } from './check-value.ts';

/** Runs checks on the arguments of `call`, and names it in what they throw. */
export function checked<Result>(call: string, check: () => Result): Result {
  try {
    return check();
  } catch (error) {
    if (!(error instanceof RigstageError) || error.code !== 'invalid-rig') throw error;
    throw new RigstageError('invalid-argument', `${call}: ${error.message}`);
  }
}

export function checkPositive(value: number, place: string): void {
  if (!isFloat(value) || value <= 0) refuse(place, 'a number above 0', value);
}

export function checkWhole(value: number, place: string, min: number, max: number): void {
  if (!Number.isInteger(value) || value < min || value > max) {
    refuse(place, `a whole number from ${min} to ${max}`, value);
  }
}
