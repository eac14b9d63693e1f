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
 * Keeps what an edit sends to the stage small. When it has changed many keys, as a pose keyed in a long dance does,
 * its channels go with just the keys that show, and the others follow in helpings once the edits pause.
 */
export class ClipUploader {
  /** The channels of the last clip that the stage has whole. */
  #uploaded = new Set<Channel>();
  readonly #chunks = signal(0);
  #last: readonly Channel[] = [];
  #timer: ReturnType<typeof setTimeout> | undefined;

  /** A clip that is the same within `shown`. Call it in a `computed`, which then follows the helpings. */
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
