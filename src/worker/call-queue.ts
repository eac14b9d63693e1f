/** Runs the page's calls one after another, in the order sent. */
export class Turns {
  /** Counts the turns that a later update of a model may not overtake, because they would notice. */
  barriers = 0;
  #last: Promise<unknown> = Promise.resolve();

  run<Result>(job: () => Result | Promise<Result>, isBarrier = true): Promise<Result> {
    this.barriers += Number(isBarrier);
    const result = this.#last.then(job);
    this.#last = result.catch(() => {});
    return result;
  }

  /** Starts a job in turn, but lets later calls go ahead while it waits for the GPU. */
  async start<Result>(job: () => Promise<Result>, isBarrier = true): Promise<Result> {
    const [result] = await this.run(() => [job()], isBarrier);
    return result;
  }
}
