import { batch, computed, effect, signal } from '@preact/signals';
import { LONGEST_CLIP } from '../../../project/keys/clip-edits.ts';
import type { Studio } from '../studio.ts';

/** Pixels left of second 0, so that its keys and handles can be reached. */
const MARGIN = 20;
/** Seconds across the whole width, at the closest zoom. */
const CLOSEST = 0.2;
/** Seconds shown of a clip that began with no length, for its first keys to go in. */
const ROOM = 4;
/** A view of the whole clip is this many times as long. */
const SPARE = 1.15;

/** How seconds lie across the sheet. Pixels count from its left edge. */
export class Scale {
  readonly start: number;
  readonly end: number;
  readonly width: number;
  readonly pixelsPerSecond: number;

  constructor(start: number, length: number, width: number) {
    this.pixelsPerSecond = width / length;
    this.start = Math.max(start, -MARGIN / this.pixelsPerSecond);
    this.end = this.start + length;
    this.width = width;
  }

  x(time: number): number {
    return (time - this.start) * this.pixelsPerSecond;
  }

  time(x: number): number {
    return this.start + x / this.pixelsPerSecond;
  }
}

/** The stretch of time in view. It shows the whole clip until the user zooms or scrolls, and follows the playhead. */
export class TimeAxis {
  readonly width = signal(600);
  /** During a drag, the view moves only as the drag asks. */
  readonly isHeld = signal(false);
  readonly #isFitted = signal(true);
  /** Counts the times that the whole clip was asked for. */
  readonly #fits = signal(0);
  readonly #start = signal(-Infinity);
  readonly #length = signal(4);
  readonly scale = computed(
    () => new Scale(this.#start.value, this.#length.value, Math.max(this.width.value, 100)),
  );

  constructor(studio: Studio) {
    const duration = computed(() => studio.clip.value.duration);
    const least = signal(0);
    computed(() => `${studio.opened.value} ${studio.clipIndex.value}`).subscribe(() => {
      least.value = duration.value > 0 ? 0 : ROOM;
      this.fit();
    });
    const radius = computed(() =>
      Math.max(duration.value || ROOM, least.value, studio.clip.value.loop?.[1] ?? 0),
    );
    let fitted = -1;
    effect(() => {
      if (!this.#isFitted.value || this.isHeld.value) return;
      // While the clip grows into its margin, the keys stay where they are.
      const share = radius.value / this.#length.peek();
      if (fitted === this.#fits.value && share > 1 / SPARE && share < 0.95) return;
      fitted = this.#fits.value;
      this.#start.value = -Infinity;
      this.#length.value = Math.max(radius.value * SPARE, CLOSEST);
    });
    studio.playhead.subscribe((time) => {
      const { start, end } = this.scale.peek();
      const isInView = (time >= start && time <= end) || (this.#isFitted.peek() && time <= radius.peek());
      if (this.isHeld.peek() || isInView) return;
      this.show(time - 0.1 * (end - start), end - start);
    });
  }

  fit(): void {
    batch(() => {
      this.#isFitted.value = true;
      this.#fits.value = this.#fits.peek() + 1;
    });
  }

  show(start: number, length: number): void {
    batch(() => {
      this.#isFitted.value = false;
      this.#length.value = length;
      this.#start.value = Math.min(start, LONGEST_CLIP - length);
    });
  }

  pan(pixels: number): void {
    const scale = this.scale.peek();
    this.show(scale.time(pixels), this.#length.peek());
  }

  /** Keeps the time `about` where it is on the screen. A `factor` above 1 comes closer. */
  zoom(factor: number, about: number): void {
    const before = this.#length.peek();
    const length = Math.min(Math.max(before / factor, CLOSEST), LONGEST_CLIP);
    this.show(about - ((about - this.scale.peek().start) * length) / before, length);
  }
}
