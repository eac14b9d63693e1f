import { type AngleTrack, type Track, valueSize } from '../../rig/clip.ts';
import type { Rows } from './rows.ts';

const INTERPOLATIONS = { step: 0, linear: 1, cubic: 2 } as const;

/** Lays tracks out as shaders/engine/sample_track.wgsl reads them. Tracks that share their times share their spans. */
export class TrackPacker {
  readonly #rows: Rows;
  readonly #spans = new WeakMap<Float32Array, number>();
  /** Each track's addresses: by first component or, for an angle track, by the link that follows it. */
  readonly #packed = new WeakMap<Track, Map<number, number>>();

  constructor(rows: Rows) {
    this.#rows = rows;
  }

  #spansOf(times: Float32Array): number {
    let address = this.#spans.get(times);
    if (address === undefined) {
      address = this.#rows.reserve(times.length);
      this.#spans.set(times, address);
      const { floats } = this.#rows;
      for (let key = 0; key < times.length; key++) {
        floats[4 * (address + key)] = times[key];
        floats[4 * (address + key) + 1] = times[Math.min(key + 1, times.length - 1)];
      }
    }
    return address;
  }

  #once(track: Track, key: number, pack: () => number): number {
    const addresses = this.#packed.get(track) ?? new Map<number, number>();
    const address = addresses.get(key) ?? pack();
    this.#packed.set(track, addresses.set(key, address));
    return address;
  }

  /** Packs up to four components of the track's values, from `firstComponent` on, and gives the address. */
  pack(track: Track, firstComponent = 0): number {
    return this.#once(track, firstComponent, () => this.#write(track, firstComponent));
  }

  /** Packs an angle track after a row with its axis and the link to the `next`. Gives that row's address. */
  link(track: AngleTrack, next: number): number {
    return this.#once(track, next, () => {
      const link = this.#write(track, 0) - 1;
      const length = Math.hypot(...track.axis);
      this.#rows.setFloats(
        link,
        track.axis.map((component) => component / length),
      );
      this.#rows.setWords(link, [next], 3);
      return link;
    });
  }

  /** Leaves a free row before the address that it gives. */
  #write(track: Track, firstComponent: number): number {
    const { interpolation, times, values } = track;
    const rows = this.#rows;
    const size = valueSize(track);
    const valueCount = values.length / size;
    const lastKey = times.length - 1;
    const length = times[lastKey] - times[0];
    const spans = this.#spansOf(times);
    const address = rows.reserve(2 + valueCount) + 1;
    rows.setWords(address, [lastKey | (INTERPOLATIONS[interpolation] << 30), spans]);
    rows.setFloats(address, [times[0], length > 1e-9 ? lastKey / length : 0], 2);

    const { floats } = rows;
    const width = Math.min(4, size - firstComponent);
    for (let value = 0; value < valueCount; value++) {
      const from = value * size + firstComponent;
      const to = 4 * (address + 1 + value);
      // Quantised rotations are not quite of length 1. A cubic's slopes are left as they are.
      const isUnit = track.property === 'rotation' && (interpolation !== 'cubic' || value % 3 === 1);
      let squares = 0;
      for (let i = 0; isUnit && i < 4; i++) squares += values[from + i] * values[from + i];
      const norm = Math.sqrt(squares) || 1;
      for (let i = 0; i < width; i++) floats[to + i] = values[from + i] / norm;
    }
    return address;
  }
}
