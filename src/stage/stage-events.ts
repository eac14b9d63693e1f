import type { RigstageError } from '../rig/error.ts';
import type { Connection } from './connection/connection.ts';
import { Listeners } from './listeners.ts';
import type { BackendName, Stats } from './protocol.ts';

/** Milliseconds between `'stats'` events. */
const STATS_INTERVAL = 500;

export interface StageEvents {
  /** A back end has started: one that was asked for, or one that replaces a lost device. */
  backend: BackendName;
  /** A failure that belongs to no awaited call. Without a listener it goes to the console. */
  error: RigstageError;
  /** A frame has been drawn. `time` is the stage's in it, and `delta` the seconds of that clock since the last such event. */
  frame: { readonly time: number; readonly delta: number };
  /** What `stats()` gives, twice a second. */
  stats: Stats;
}

export class StageListeners extends Listeners<StageEvents> {
  #isWatchingStats = false;
  #isWatchingFrames = false;
  #lastFrameTime: number | undefined;

  constructor() {
    super('backend', 'error', 'frame', 'stats');
  }

  readonly report = (error: RigstageError): void => {
    if (!this.has('error')) console.error(error);
    this.emit('error', error);
  };

  emitFrame(time: number): void {
    const delta = time - (this.#lastFrameTime ?? time);
    this.#lastFrameTime = time;
    this.emit('frame', { time, delta });
  }

  /** @internal Has the host tell of its frames for as long as someone listens to them. */
  watchFrames(connection: Connection): void {
    const isWatching = this.has('frame');
    if (isWatching === this.#isWatchingFrames) return;
    this.#isWatchingFrames = isWatching;
    this.#lastFrameTime = undefined;
    connection.send((host) => host.watchFrames(isWatching));
  }

  /** @internal Asks the host for stats for as long as someone listens to them. */
  watchStats(connection: Connection): void {
    if (this.#isWatchingStats || !this.has('stats')) return;
    this.#isWatchingStats = true;
    const again = (): void => {
      this.#isWatchingStats = false;
      this.watchStats(connection);
    };
    connection.send(async (host) => {
      this.emit('stats', await host.stats().finally(() => setTimeout(again, STATS_INTERVAL)));
    });
  }
}
