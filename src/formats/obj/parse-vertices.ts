import type { TextScanner } from '../text/text-scanner.ts';
import type { ObjData } from './obj-data.ts';
import { hasValue } from './statement-text.ts';

const LARGEST_FLOAT32 = 3.4e38;
/** How C libraries print the result of dividing 0 by 0. */
const NOT_A_NUMBER = /^"[-+]?(nan|inf|1[.,]#)/i;

/** Reads the `v`, `vt` and `vn` statements, from just after the keyword. */
export class VertexParser {
  readonly #scanner: TextScanner;
  readonly #data: ObjData;
  readonly #warn: (kind: string) => void;

  constructor(scanner: TextScanner, data: ObjData, warn: (kind: string) => void) {
    this.#scanner = scanner;
    this.#data = data;
    this.#warn = warn;
  }

  position(): void {
    const { positions, colors } = this.#data;
    const at = positions.extend(3);
    for (let axis = 0; axis < 3; axis++) positions.values[at + axis] = this.#number('v x y z', false);
    if (!hasValue(this.#scanner)) return;

    const red = this.#number('v x y z r g b', true);
    // Alone, a fourth number is a weight, which only curves use.
    if (!hasValue(this.#scanner)) return;
    const uncolored = colors.extend(positions.length - colors.length);
    if (uncolored < at) colors.values.fill(Number.NaN, uncolored, at);
    colors.values[at] = red;
    colors.values[at + 1] = this.#number('v x y z r g b', true);
    colors.values[at + 2] = this.#number('v x y z r g b', true);
  }

  uv(): void {
    const { uvs } = this.#data;
    const at = uvs.extend(2);
    uvs.values[at] = this.#number('vt u v', true);
    uvs.values[at + 1] = hasValue(this.#scanner) ? 1 - this.#number('vt u v', true) : 1;
  }

  normal(): void {
    const x = this.#number('vn x y z', true);
    const y = this.#number('vn x y z', true);
    const z = this.#number('vn x y z', true);
    const length = Math.sqrt(x * x + y * y + z * z) || 1;
    const { normals } = this.#data;
    const at = normals.extend(3);
    normals.values[at] = x / length;
    normals.values[at + 1] = y / length;
    normals.values[at + 2] = z / length;
  }

  #number(form: string, mayBeNan: boolean): number {
    const value = this.#scanner.number();
    return Math.abs(value) < LARGEST_FLOAT32 ? value : this.#repair(value, form, mayBeNan);
  }

  #repair(value: number, form: string, mayBeNan: boolean): number {
    const scanner = this.#scanner;
    if (!Number.isNaN(value)) throw scanner.error(`${value} is too large. Scale the model down.`);
    const word = scanner.quoteWord();
    if (!mayBeNan || !NOT_A_NUMBER.test(word)) {
      throw scanner.error(
        `a number was expected, not ${word}. Write the line as "${form}", or export the model again.`,
      );
    }
    this.#warn('NaN in a normal, a uv or a colour is read as 0');
    return 0;
  }
}
