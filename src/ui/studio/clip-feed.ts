import { type ReadonlySignal, signal } from '@preact/signals';
import { sameAddress } from '../../project/channels.ts';
import { sampleCurve } from '../../project/compile-curve.ts';
import { STEP } from '../../project/curve.ts';
import type { Channel, ProjectClip } from '../../project/project.ts';

/** Keys that can be compiled and sent to the stage in about a millisecond. */
const HELPING = 20_000;
/** A channel with no more keys than this costs as little to send whole as to hold. */
const FEW = 32;
/** Milliseconds without an edit after which the stage catches up. */
const PAUSE = 500;

/** The value at 0 stays, since the floor is placed by the first pose. */
const HELD = { times: Float32Array.of(0, 1e-9), eases: Uint8Array.of(STEP, STEP) };

/** Gives `before` itself if that holds the same, so that the stage is not sent it again. */
function hold(channel: Channel, time: number, before: Channel | undefined): Channel {
  const isRotation = channel.property === 'rotation';
  const values = sampleCurve(channel.curve, 0, isRotation).concat(
    sampleCurve(channel.curve, time, isRotation),
  );
  if (before?.curve.times === HELD.times && sameAddress(before, channel)) {
    const old = before.curve.values;
    if (old.length === values.length && values.every((value, i) => value === old[i])) return before;
  }
  return { ...channel, curve: { ...HELD, values: new Float32Array(values) } };
}

/**
 * Keeps what an edit sends to the stage small. When it has changed many keys, as a pose keyed in a long dance does,
 * its channels go as just their values at the playhead, and their keys follow in helpings once the edits pause.
 * Until then, a staggered troupe holds the first member's pose in those channels.
 */
export class ClipFeed {
  /** The channels of the last clip that the stage has whole. */
  #passed = new Set<Channel>();
  readonly #helpings = signal(0);
  #given: readonly Channel[] = [];
  #last: readonly Channel[] = [];
  #timer: ReturnType<typeof setTimeout> | undefined;

  /** A clip that is the same at the playhead. Call it in a `computed`, which then follows the helpings. */
  pass(clip: ProjectClip, playhead: ReadonlySignal<number>): ProjectClip {
    const isEdit = clip.channels !== this.#last;
    if (isEdit)
      this.#passed = new Set(
        clip.channels.filter((channel) => this.#passed.has(channel) || channel.curve.times.length <= FEW),
      );
    this.#last = clip.channels;
    const waiting = this.#waiting();
    if (waiting.reduce((sum, { curve }) => sum + curve.times.length, 0) <= HELPING) {
      for (const channel of waiting) this.#passed.add(channel);
      return clip;
    }
    if (isEdit) this.#serveIn(PAUSE);
    const [time] = [playhead.value, this.#helpings.value];
    this.#given = clip.channels.map((channel, lane) =>
      this.#passed.has(channel) ? channel : hold(channel, time, this.#given[lane]),
    );
    return { ...clip, channels: this.#given };
  }

  #waiting(): Channel[] {
    return this.#last.filter((channel) => !this.#passed.has(channel));
  }

  #serveIn(milliseconds: number): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      let room = HELPING;
      for (const channel of this.#waiting()) {
        if (room > 0) this.#passed.add(channel);
        room -= channel.curve.times.length;
      }
      if (room < 0) this.#serveIn(0);
      this.#helpings.value++;
    }, milliseconds);
  }
}
