/** A GPU object, or several that are freed together. */
export interface Destroyable {
  destroy(): void;
}

/** How the size that an object has relates to the size that is needed of it. */
export interface Sizing<Size> {
  /** Whether the device's limits allow it. */
  allows(needed: Size): boolean;
  /** The size to make. */
  padded(needed: Size): Size;
  holds(size: Size, needed: Size): boolean;
  /** Whether it holds that without much waste. */
  suits(size: Size, needed: Size): boolean;
}

/**
 * For an array, in multiples of `step`. Growing waits for the GPU, so a small array doubles; a large one gets an eighth
 * more than is needed. It shrinks when a quarter would do.
 */
export function byCapacity(step: number, limit: number): Sizing<number> {
  const spare = (needed: number): number => Math.max(needed / 8, Math.min(needed, 64 * step));
  return {
    allows: (needed) => needed <= limit,
    padded: (needed) => Math.min(limit, step * (Math.floor((needed + spare(needed)) / step) + 1)),
    holds: (size, needed) => size >= needed,
    suits: (size, needed) => size >= needed && size <= 4 * needed + step,
  };
}

export type Dimensions = readonly [width: number, height: number];

const areEqual = (a: Dimensions, b: Dimensions): boolean => a[0] === b[0] && a[1] === b[1];

/** For a render target, which must have exactly the size that is needed. */
export const EXACT: Sizing<Dimensions> = {
  allows: () => true,
  padded: (needed) => needed,
  holds: areEqual,
  suits: areEqual,
};

/** A resizable object that is too small for what is coming. */
export interface Shortfall {
  readonly isAllowed: boolean;
  /** Makes a large enough object, which is then either kept as the reserve or destroyed. */
  allocate(): Destroyable & { keep(): void };
}

interface Sized<Size, Value> {
  readonly size: Size;
  readonly value: Value;
}

/**
 * GPU memory whose size follows the scene. A call that grows the scene puts a larger object in reserve, beside the one
 * in use, so that a failure changes nothing. The next frame takes the reserve over.
 */
export class Resizable<Size, Value extends Destroyable> {
  readonly #sizing: Sizing<Size>;
  readonly #create: (size: Size) => Value;
  #inUse: Sized<Size, Value> | undefined;
  #reserve: Sized<Size, Value> | undefined;

  constructor(sizing: Sizing<Size>, create: (size: Size) => Value) {
    this.#sizing = sizing;
    this.#create = create;
  }

  /** Of the object that `take` last gave. */
  get size(): Size {
    return (this.#inUse as Sized<Size, Value>).size;
  }

  #make(needed: Size): Sized<Size, Value> {
    const size = this.#sizing.padded(needed);
    return { size, value: this.#create(size) };
  }

  /** Nothing if the object in use, or the one in reserve, is large enough. */
  shortfall(needed: Size): Shortfall | undefined {
    if ([this.#inUse, this.#reserve].some((held) => held && this.#sizing.holds(held.size, needed))) return;
    return {
      isAllowed: this.#sizing.allows(needed),
      allocate: () => {
        const made = this.#make(needed);
        const keep = (): void => {
          this.dropReserve();
          this.#reserve = made;
        };
        return { keep, destroy: () => made.value.destroy() };
      },
    };
  }

  /** The object for a frame to use. It makes a new one only in place of one that is far too large, or unreserved. */
  take(needed: Size): Value {
    const old = this.#inUse;
    if (old && this.#sizing.suits(old.size, needed)) return old.value;
    if (this.#reserve && this.#sizing.suits(this.#reserve.size, needed)) {
      [this.#inUse, this.#reserve] = [this.#reserve, old];
      // The frame after a snapshot of another size follows at once, and takes the old object back.
      queueMicrotask(() => this.#reserve === old && this.dropReserve());
    } else {
      this.destroy();
      this.#inUse = this.#make(needed);
    }
    return this.#inUse.value;
  }

  dropReserve(): void {
    this.#reserve?.value.destroy();
    this.#reserve = undefined;
  }

  destroy(): void {
    this.dropReserve();
    this.#inUse?.value.destroy();
    this.#inUse = undefined;
  }
}
