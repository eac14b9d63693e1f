import { type ReadonlySignal, signal } from '@preact/signals';
import { excerptOf, type Span } from '../../../project/curves/excerpt.ts';
import type { Channel, ProjectClip } from '../../../project/project.ts';

/** Keys that can be compiled and sent to the stage in about a millisecond. */
const CHUNK_KEYS = 20_000;
/** A channel with no more keys than this costs as little to send whole as in part. */
const FEW = 32;
/** Milliseconds without an edit after which the stage catches up. */
const PAUSE = 500;

/**
 * Limits how many keys one edit sends to the stage. Keying a pose in a long clip changes whole channels. Those are
 * first sent with only the keys around the playhead, and then in full, in chunks, once editing pauses.
 */
export class ClipUploader {
  /** The channels of the last clip that have been uploaded in full. */
  #uploaded = new Set<Channel>();
  readonly #chunks = signal(0);
  #last: readonly Channel[] = [];
  #timer: ReturnType<typeof setTimeout> | undefined;

  /**
   * Returns a clip that plays the same within the spans `shown`. Call it in a `computed`, which then updates with each
   * chunk.
   */
  pass(clip: ProjectClip, shown: ReadonlySignal<readonly Span[]>): ProjectClip {
    const isEdit = clip.channels !== this.#last;
    if (isEdit)
      this.#uploaded = new Set(
        clip.channels.filter((channel) => this.#uploaded.has(channel) || channel.curve.times.length <= FEW),
      );
    this.#last = clip.channels;
    const waiting = this.#waiting();
    if (waiting.reduce((sum, { curve }) => sum + curve.times.length, 0) <= CHUNK_KEYS) {
      for (const channel of waiting) this.#uploaded.add(channel);
      return clip;
    }
    if (isEdit) this.#uploadIn(PAUSE);
    const [spans] = [shown.value, this.#chunks.value];
    const channels = clip.channels.map((channel) =>
      this.#uploaded.has(channel) ? channel : excerptOf(channel, spans),
    );
    return { ...clip, channels };
  }

  #waiting(): Channel[] {
    return this.#last.filter((channel) => !this.#uploaded.has(channel));
  }

  #uploadIn(milliseconds: number): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      let room = CHUNK_KEYS;
      for (const channel of this.#waiting()) {
        if (room > 0) this.#uploaded.add(channel);
        room -= channel.curve.times.length;
      }
      if (room < 0) this.#uploadIn(0);
      this.#chunks.value++;
    }, milliseconds);
  }
}
