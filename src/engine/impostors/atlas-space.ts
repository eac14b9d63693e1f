/** In texels. A sheet takes a stretch of one column. */
export const COLUMN_WIDTH = 512;

export interface AtlasShape {
  readonly columns: number;
  /** In texels. */
  readonly height: number;
  /** Whether its texels have room for the materials that members colour for themselves. */
  readonly isVaried: boolean;
}

/** A stretch of one column, in texels from the atlas's top left corner. */
export interface AtlasPlace {
  readonly x: number;
  readonly y: number;
  readonly height: number;
}

/** Which parts of the atlas are taken. */
export class AtlasSpace {
  readonly #height: number;
  /** The places in each column, from the top. */
  readonly #columns: AtlasPlace[][];

  constructor({ columns, height }: AtlasShape) {
    this.#height = height;
    this.#columns = Array.from({ length: columns }, () => []);
  }

  /** Takes the first gap that is high enough, if there is one. */
  allocate(height: number): AtlasPlace | undefined {
    for (const [column, places] of this.#columns.entries()) {
      for (let next = 0, y = 0; next <= places.length; next++) {
        if (y + height <= (places[next]?.y ?? this.#height)) {
          places.splice(next, 0, { x: column * COLUMN_WIDTH, y, height });
          return places[next];
        }
        y = places[next]?.y + places[next]?.height;
      }
    }
    return undefined;
  }

  free(place: AtlasPlace): void {
    const places = this.#columns[place.x / COLUMN_WIDTH];
    places.splice(places.indexOf(place), 1);
  }
}
