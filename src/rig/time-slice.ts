/** Milliseconds of work after which other tasks get their turn. */
const STRETCH = 10;

/** Lets other tasks run. Unlike a timer, a read is not held back in a hidden tab. */
export async function giveWay(): Promise<void> {
  await new Blob(['.']).arrayBuffer();
}

/** To be awaited between the steps of long work on the page's thread. */
export type Pause = () => Promise<void>;

export function takeTurns(): Pause {
  let resumed = performance.now();
  return async () => {
    if (performance.now() - resumed < STRETCH) return;
    await giveWay();
    resumed = performance.now();
  };
}

/** Items in a slice. Work of some dozen operations an item then takes about a millisecond. */
const SLICE = 1 << 14;

/** Does `work` for each slice of the numbers from 0 to before `count`, and lets other tasks run between them. */
export async function inSlices(
  count: number,
  work: (first: number, end: number) => void,
  pause = takeTurns(),
  size = SLICE,
): Promise<void> {
  for (let first = 0; first < count; first += size) {
    work(first, Math.min(first + size, count));
    await pause();
  }
}
