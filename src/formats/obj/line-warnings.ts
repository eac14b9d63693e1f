import type { TextScanner } from '../text/text-scanner.ts';

/** Reports each kind of fault once, with the first line that has it and a count of the others. */
export class LineWarnings {
  readonly #scanner: TextScanner;
  readonly #faults = new Map<string, { first: number; last: number; more: number }>();

  constructor(scanner: TextScanner) {
    this.#scanner = scanner;
  }

  add(fault: string): void {
    const { line } = this.#scanner;
    const known = this.#faults.get(fault);
    if (!known) this.#faults.set(fault, { first: line, last: line, more: 0 });
    else if (known.last !== line) Object.assign(known, { last: line, more: known.more + 1 });
  }

  list(): string[] {
    return [...this.#faults].map(
      ([fault, { first, more }]) => `line ${first}${more > 0 ? ` and ${more} more` : ''}: ${fault}.`,
    );
  }
}
