/** Milliseconds of work after which other tasks, such as a frame, may run. */
const SLICE_TIME = 5;

/** Lets other tasks run. A timer would wait 4 ms, or far longer in a hidden tab. */
export function nextTask(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(0);
  });
}

/** To be awaited between the steps of long work. It lets other tasks run whenever a slice of time is used up. */
export type Pause = () => Promise<void>;

export function timeSlicer(): Pause {
  let resumed = performance.now();
  return async () => {
    if (performance.now() - resumed < SLICE_TIME) return;
    await nextTask();
    resumed = performance.now();
  };
}

/** Takes all the steps, and lets other tasks run between them. */
export async function runSteps<Result>(steps: Iterator<unknown, Result>): Promise<Result> {
  const pause = timeSlicer();
  for (;;) {
    const { done, value } = steps.next();
    if (done) return value;
    await pause();
  }
}

/** Takes all the steps without a pause. */
export function runAtOnce<Result>(steps: Iterator<unknown, Result>): Result {
  let step = steps.next();
  while (!step.done) step = steps.next();
  return step.value;
}

/** Items in a slice. Work of some dozen operations an item then takes about a millisecond. */
const SLICE = 1 << 14;

/** Does `work` for each slice of the numbers from 0 to before `count`, and lets other tasks run between them. */
export async function inSlices(
  count: number,
  work: (first: number, end: number) => void,
  pause = timeSlicer(),
  size = SLICE,
): Promise<void> {
  for (let first = 0; first < count; first += size) {
    work(first, Math.min(first + size, count));
    await pause();
  }
}
