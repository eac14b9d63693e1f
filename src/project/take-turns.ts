/** Milliseconds of work after which other tasks get their turn. */
const STRETCH = 10;

/** Lets other tasks run. Unlike a timer, a read is not held back in a hidden tab. */
export async function giveWay(): Promise<void> {
  await new Blob(['.']).arrayBuffer();
}

/** Gives a function to await between the steps of long work on the page's thread. */
export function takeTurns(): () => Promise<void> {
  let resumed = performance.now();
  return async () => {
    if (performance.now() - resumed < STRETCH) return;
    await giveWay();
    resumed = performance.now();
  };
}
