import type { Vec3 } from '../../../rig/rig.ts';
import { asText, type FbxRecord, type Value } from '../file/record.ts';

/** Before a property's value come its name, two names of its type, and flags. */
const FIRST_VALUE = 4;

/** The properties of an object, over the defaults that the file gives for objects of its kind. */
export class Properties {
  readonly #own = new Map<string, readonly Value[]>();
  readonly #defaults?: ReadonlyMap<string, readonly Value[]>;

  constructor(owner?: FbxRecord, defaults?: Properties) {
    if (defaults) this.#defaults = defaults.#own;
    const list = owner?.children().find(({ name }) => name === 'Properties70');
    for (const property of list?.children() ?? []) {
      const values = property.values();
      this.#own.set(asText(values[0]), values);
    }
  }

  /** Whether the object states it itself. */
  hasOwn(name: string): boolean {
    return this.#own.has(name);
  }

  number(name: string, otherwise: number, component = 0): number {
    const value = this.#find(name)?.[FIRST_VALUE + component];
    return typeof value === 'number' && Number.isFinite(Math.fround(value)) ? value : otherwise;
  }

  vector(name: string, otherwise = 0): Vec3 {
    return [this.number(name, otherwise), this.number(name, otherwise, 1), this.number(name, otherwise, 2)];
  }

  text(name: string): string {
    return asText(this.#find(name)?.[FIRST_VALUE]);
  }

  #find(name: string): readonly Value[] | undefined {
    return this.#own.get(name) ?? this.#defaults?.get(name);
  }
}
