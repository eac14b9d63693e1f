/** Runs a host's calls one after another, in the order made. */
export class CallQueue {
  /** Counts the calls that a later update of a model may not overtake, because they would notice. */
  barriers = 0;
  #last: Promise<unknown> = Promise.resolve();
  #isClosed = false;
  #unfinished = 0;

  get isIdle(): boolean {
    return this.#unfinished === 0;
  }

  run<Result>(job: () => Result | Promise<Result>, isBarrier = true): Promise<Result> {
    this.barriers += Number(isBarrier);
    const result = this.#last.then(() => (this.#isClosed ? new Promise<never>(() => {}) : job()));
    const finish = (): number => this.#unfinished--;
    this.#unfinished++;
    this.#last = result.then(finish, finish);
    return result;
  }

  /** Starts a job in order, but lets later calls go ahead while it waits for the GPU. */
  async start<Result>(job: () => Promise<Result>, isBarrier = true): Promise<Result> {
    const [result] = await this.run(() => [job()], isBarrier);
    return result;
  }

  /** The jobs that have not started never will, and never settle. */
  close(): void {
    this.#isClosed = true;
  }
}
