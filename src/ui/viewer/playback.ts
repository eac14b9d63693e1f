import { batch, signal } from '@preact/signals';
import type { Crowd, Stage, Stats } from '../../index.ts';
import { clipTime } from '../../rig/clip.ts';

const FADE = 0.4;
/** Seconds by which the page's copy of the clock may differ from the stage's. */
const DRIFT = 0.03;

interface Reading {
  /** The stage's time in seconds… */
  readonly time: number;
  /** …at this many milliseconds of `performance.now()`. */
  readonly at: number;
  readonly playing: boolean;
}

/** The clip that a crowd plays, and where its first member is in it, known without asking the worker. */
export class Playback {
  readonly #stage: Stage;
  readonly #onError: (error: unknown) => void;
  readonly #crowd = signal<Crowd | undefined>(undefined);
  readonly #clip = signal(0);
  readonly #reading = signal<Reading>({ time: 0, at: performance.now(), playing: true });
  /** When each clip that shows was started. One that is chosen again during a fade goes on from where it is. */
  #starts = new Map<number, number>();
  #fadeEnd = 0;
  #commanded = false;

  constructor(stage: Stage, onError: (error: unknown) => void) {
    this.#stage = stage;
    this.#onError = onError;
  }

  get clip(): number {
    return this.#clip.value;
  }

  get playing(): boolean {
    return this.#reading.value.playing;
  }

  /** 0 without a clip. */
  get duration(): number {
    return this.#crowd.value?.model.clips[this.clip]?.duration ?? 0;
  }

  /** Seconds into the clip, now. */
  get position(): number {
    return clipTime(this.duration, this.#time - this.#start, true);
  }

  get #start(): number {
    return this.#starts.get(this.clip) ?? 0;
  }

  get #time(): number {
    const { time, at, playing } = this.#reading.value;
    return playing ? time + (performance.now() - at) / 1000 : time;
  }

  /** Stops the stage's clock at `time` while `act` runs, so that the page knows exactly when it took effect. */
  #at<Result>(time: number, playing: boolean, act: () => Result): Result {
    this.#stage.pause();
    this.#stage.seek(time).catch(this.#onError);
    const result = act();
    if (playing) this.#stage.play();
    this.#reading.value = { time, at: performance.now(), playing };
    this.#commanded = true;
    return result;
  }

  /** Adds a crowd by `add`, which starts `clip` on it, and follows that crowd from then on. */
  async follow(clip: number, add: () => Promise<Crowd>): Promise<Crowd> {
    const start = this.#time;
    const crowd = await this.#at(start, this.playing, add);
    this.#starts = new Map([[clip, start]]);
    this.#fadeEnd = start;
    batch(() => {
      this.#crowd.value = crowd;
      this.#clip.value = clip;
    });
    return crowd;
  }

  choose(clip: number): void {
    const time = this.#time;
    // A paused fade would never show the new clip.
    const fade = this.playing ? FADE : 0;
    this.#at(time, this.playing, () => this.#crowd.value?.play(clip, { fade }));
    if (time >= this.#fadeEnd) this.#starts = new Map([[this.clip, this.#start]]);
    if (!this.#starts.has(clip)) this.#starts.set(clip, time);
    this.#fadeEnd = time + fade;
    this.#clip.value = clip;
  }

  toggle(): void {
    this.#at(this.#time, !this.playing, () => {});
  }

  /** Pauses at `position` seconds into the clip, on a lap after the fade. */
  scrub(position: number): void {
    const { duration } = this;
    const laps = Math.ceil((this.#fadeEnd - this.#start) / duration);
    // The very end of a lap is the start of the next.
    const time = this.#start + laps * duration + Math.min(position + 1e-6, duration * 0.9999);
    this.#at(time, false, () => {});
  }

  /** Corrects the page's clock. The first figures after a command may be older than it, and are passed over. */
  hear({ time, playing }: Stats): void {
    const drifted = Math.abs(time - this.#time) > (playing ? DRIFT : 0);
    if (drifted && !this.#commanded) this.#reading.value = { time, at: performance.now(), playing };
    this.#commanded = false;
  }
}
