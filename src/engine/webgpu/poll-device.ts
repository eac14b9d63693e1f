/** Milliseconds. */
const POLL_INTERVAL = 4;

/**
 * Waits for something that the GPU must finish first. Firefox looks at its device only every 100 ms, and whenever
 * work is submitted, so empty submissions keep its answer prompt. Other browsers would only pay for them.
 */
export function polled<Result>(device: GPUDevice, pending: Promise<Result>): Promise<Result> {
  if (!globalThis.navigator?.userAgent.includes('Gecko/')) return pending;
  const timer = setInterval(() => device.queue.submit([]), POLL_INTERVAL);
  return pending.finally(() => clearInterval(timer));
}
