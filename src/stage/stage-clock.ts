import type { Connection } from './connection/connection.ts';

/** The page's copy of the host's clock. It follows each call at once, and then takes the host's own reading. */
export class StageClock {
  readonly #connection: Connection;
  #time = 0;
  /** When, in milliseconds of `performance.now()`, it showed `#time`. Undefined while paused. */
  #since: number | undefined;
  #changes = 0;

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  get time(): number {
    return this.#since === undefined ? this.#time : this.#time + (performance.now() - this.#since) / 1000;
  }

  /** Call it once the host has been told the same. What is left out stays as it is. */
  follow(time = this.time, isPlaying = this.#since !== undefined): void {
    const change = ++this.#changes;
    this.#time = time;
    this.#since = isPlaying ? performance.now() : undefined;
    this.#connection.send(async (host) => {
      const [reading, date] = await host.readClock();
      if (change !== this.#changes) return;
      this.#time = reading;
      // The threads' `performance.now()` have different origins, and a busy page hears the answer late.
      if (isPlaying) this.#since = performance.now() - Math.max(Date.now() - date, 0);
    });
  }
}
