/** In texels. No sheet is wider than a column. */
export const COLUMN_WIDTH = 512;
/** While there is room for a new shelf, a sheet takes one of at most this many times its own height. */
const SNUG = 1.2;

export interface AtlasShape {
  readonly columns: number;
  /** In texels. */
  readonly height: number;
  /** Whether its texels have room for the materials that members colour for themselves. */
  readonly isVaried: boolean;
}

/** In texels, from the atlas's top left corner. */
export interface AtlasPlace {
  readonly x: number;
  readonly y: number;
}

interface Span {
  readonly start: number;
  readonly length: number;
}

/** A stretch of one column, in which sheets stand side by side. */
interface Shelf extends Span {
  readonly spans: Span[];
}

/** Puts a span in the first gap that is long enough, if there is one. `spans` are in order, from 0 to `end`. */
function takeGap<Kind extends Span>(spans: Kind[], end: number, span: Kind): Kind | undefined {
  for (let next = 0, start = 0; next <= spans.length; next++) {
    if (start + span.length <= (spans[next]?.start ?? end)) {
      spans.splice(next, 0, { ...span, start });
      return spans[next];
    }
    start = spans[next]?.start + spans[next]?.length;
  }
  return undefined;
}

/** Which parts of the atlas are taken, by shelf packing. */
export class AtlasSpace {
  readonly #height: number;
  readonly #columns: Shelf[][];

  constructor({ columns, height }: AtlasShape) {
    this.#height = height;
    this.#columns = Array.from({ length: columns }, () => []);
  }

  allocate(width: number, height: number): AtlasPlace | undefined {
    return (
      this.#onShelf(width, height, SNUG * height) ??
      this.#onNewShelf(width, height) ??
      this.#onShelf(width, height, Infinity)
    );
  }

  free({ x, y }: AtlasPlace): void {
    const shelves = this.#columns[Math.floor(x / COLUMN_WIDTH)];
    const shelf = shelves.findIndex(({ start }) => start === y);
    const { spans } = shelves[shelf];
    const span = spans.findIndex(({ start }) => start === x % COLUMN_WIDTH);
    spans.splice(span, 1);
    if (spans.length === 0) shelves.splice(shelf, 1);
  }

  #onShelf(width: number, lowest: number, highest: number): AtlasPlace | undefined {
    const wanted = { start: 0, length: width };
    for (const [column, shelves] of this.#columns.entries()) {
      for (const { start, length, spans } of shelves) {
        const span = length >= lowest && length <= highest && takeGap(spans, COLUMN_WIDTH, wanted);
        if (span) return { x: column * COLUMN_WIDTH + span.start, y: start };
      }
    }
    return undefined;
  }

  #onNewShelf(width: number, height: number): AtlasPlace | undefined {
    const wanted = { start: 0, length: height, spans: [{ start: 0, length: width }] };
    for (const [column, shelves] of this.#columns.entries()) {
      const shelf = takeGap(shelves, this.#height, wanted);
      if (shelf) return { x: column * COLUMN_WIDTH, y: shelf.start };
    }
    return undefined;
  }
}
