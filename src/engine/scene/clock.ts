/** The stage's time in seconds. It starts at 0, playing. */
export class Clock {
  #time = 0;
  /** When, in milliseconds of `performance.now()`, the clock last showed `#time`. Undefined while paused. */
  #since: number | undefined = performance.now();

  get playing(): boolean {
    return this.#since !== undefined;
  }

  /** The time at `now`, which a frame gives so that motion is as even as the display. */
  read(now: number = performance.now()): number {
    return this.#time + Math.max(0, now - (this.#since ?? now)) / 1000;
  }

  play(): void {
    this.#since ??= performance.now();
  }

  pause(): void {
    this.#time = this.read();
    this.#since = undefined;
  }

  seek(seconds: number): void {
    this.#time = seconds;
    if (this.playing) this.#since = performance.now();
  }
}
