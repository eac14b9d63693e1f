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
  /** What `stats()` gives, twice a second. */
  stats: Stats;
}

export class StageListeners extends Listeners<StageEvents> {
  #isWatchingStats = false;

  constructor() {
    super('backend', 'error', 'stats');
  }

  readonly report = (error: RigstageError): void => {
    if (!this.has('error')) console.error(error);
    this.emit('error', error);
  };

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
