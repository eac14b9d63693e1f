import { computed, effect, signal } from '@preact/signals';
import { measureLevels, type SoundLevels } from '../../../../project/music/sound-levels.ts';
import { type Cue, cueOf, type Playback, passStart } from '../../../../project/playback/playback.ts';
import { asyncSignal } from '../../state/async-signal.ts';
import type { Studio } from '../../studio.ts';
import { channelsOf, decodeMusic } from './decode-music.ts';

/**
 * Seconds. `LEAD` lets the first sample start on time. `AHEAD` is how much is scheduled in advance, enough for a hidden
 * tab's slow timers.
 */
const [LEAD, AHEAD] = [0.04, 3];
/** Seconds of music heard for each step of a scrub, and of the fade at either end that keeps it from clicking. */
const [GRAIN, FADE] = [0.08, 0.008];

/** Something that keeps time for one stretch of playback. */
export interface TimeSource {
  /** Real seconds since playback began. */
  readonly elapsed: () => number;
  readonly stop: () => void;
}

/** The project's music, decoded, and the audio output that plays it once the browser allows. */
export class MusicPlayer {
  /** Undefined while there is no music, or it is being decoded. */
  readonly sound = signal<AudioBuffer | undefined>(undefined);
  readonly levels = asyncSignal<SoundLevels | undefined>(
    undefined,
    () => this.sound.value && measureLevels(channelsOf(this.sound.value)),
  );
  readonly hasFailed = signal(false);
  readonly #studio: Studio;
  readonly #start = computed(() => this.#studio.project.value.music?.start ?? 0);
  readonly #volume = computed(() => this.#studio.project.value.music?.volume ?? 0);
  /** Only while its context runs. */
  readonly #output = signal<GainNode | undefined>(undefined);
  /** True while the browser's autoplay policy blocks the music. */
  readonly isBlocked = computed(() => this.sound.value !== undefined && !this.#output.value);
  #quietFrom = 0;

  constructor(studio: Studio) {
    this.#studio = studio;
    const file = computed(() => studio.project.value.music?.file);
    file.subscribe(async (wanted) => {
      this.sound.value = undefined;
      this.hasFailed.value = false;
      try {
        const sound = wanted && (await decodeMusic(wanted));
        if (file.peek() === wanted) this.sound.value = sound;
      } catch (error) {
        if (file.peek() !== wanted) return;
        this.hasFailed.value = true;
        studio.notices.fail('The music cannot be played', error);
      }
    });
    effect(() => this.sound.value && this.#connect());
    effect(() => {
      if (this.#output.value) this.#output.value.gain.value = this.#volume.value;
    });
  }

  /** Browsers allow sound only after a click or a key, and may take the output away again. */
  #connect(): () => void {
    const aborter = new AbortController();
    let context: AudioContext | undefined;
    const wake = (): void => {
      if (!navigator.userActivation.hasBeenActive || context?.state === 'running') return;
      if (!context) {
        context = new AudioContext();
        const gain = new GainNode(context);
        const follow = (): void => {
          this.#output.value = gain.context.state === 'running' ? gain : undefined;
        };
        gain.connect(context.destination);
        context.addEventListener('statechange', follow, { signal: aborter.signal });
        follow();
      }
      // It rejects only if the music is removed meanwhile.
      context.resume().catch(() => {});
    };
    for (const type of ['pointerup', 'keydown'])
      addEventListener(type, wake, { signal: aborter.signal, capture: true });
    // The first context takes a browser tens of milliseconds, so it gets a task of its own.
    const timer = setTimeout(wake);
    return () => {
      clearTimeout(timer);
      aborter.abort();
      this.#output.value = undefined;
      context?.close();
    };
  }

  /** Plays the music, and keeps time by what is heard. Undefined if nothing can sound. An effect follows both. */
  play(playback: Playback): TimeSource | undefined {
    const [sound, output, start] = [this.sound.value, this.#output.value, this.#start.value];
    if (!sound || !output) return undefined;
    const context = output.context as AudioContext;
    const began = context.currentTime + LEAD;
    const sources = new Set<AudioBufferSourceNode>();
    const startCue = ({ at, offset, length }: Cue): void => {
      const missed = Math.max(context.currentTime - began - at, 0) * playback.speed;
      if (missed >= length) return;
      const source = new AudioBufferSourceNode(context, { buffer: sound, playbackRate: playback.speed });
      source.connect(output);
      source.start(began + at + missed / playback.speed, offset + missed, length - missed);
      source.onended = () => sources.delete(source);
      sources.add(source);
    };
    let pass = 0;
    const cueAhead = (): void => {
      while (passStart(playback, pass) < context.currentTime - began + AHEAD) {
        const cue = cueOf(playback, pass++, { start }, sound.duration);
        if (cue) startCue(cue);
      }
    };
    cueAhead();
    const timer = setInterval(cueAhead, 500);
    let elapsed = 0;
    return {
      elapsed() {
        // The timestamp tells which sample was audible at which time, so it includes the output latency.
        const { contextTime = 0, performanceTime = 0 } = context.getOutputTimestamp();
        const heard = Math.min(
          contextTime + (performance.now() - performanceTime) / 1000,
          context.currentTime,
        );
        elapsed = Math.max(elapsed, heard - began);
        return elapsed;
      },
      stop() {
        clearInterval(timer);
        for (const source of sources) source.stop();
      },
    };
  }

  /** Plays a moment of the music, for finding a beat by ear. */
  audition(time: number): void {
    const [sound, output] = [this.sound.peek(), this.#output.peek()];
    const offset = time - this.#start.peek();
    if (!sound || !output || offset < 0 || performance.now() < this.#quietFrom) return;
    this.#quietFrom = performance.now() + 1000 * (GRAIN - FADE);
    const { context } = output;
    const now = context.currentTime;
    const source = new AudioBufferSourceNode(context, { buffer: sound });
    const fader = new GainNode(context, { gain: 0 });
    fader.gain.setTargetAtTime(1, now, FADE / 4).setTargetAtTime(0, now + GRAIN - FADE, FADE / 4);
    source.connect(fader).connect(output);
    source.start(now, offset, GRAIN);
  }
}
