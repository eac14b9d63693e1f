/** Milliseconds. */
const POLL_INTERVAL = 4;

/**
 * Waits for something that the GPU must finish first. Firefox looks at its device only every 100 ms, and whenever
 * work is submitted, so empty submissions keep its answer prompt.
 */
export function polled<Result>(device: GPUDevice, pending: Promise<Result>): Promise<Result> {
  const timer = setInterval(() => device.queue.submit([]), POLL_INTERVAL);
  return pending.finally(() => clearInterval(timer));
}
