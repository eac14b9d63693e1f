/** WebGL has no events: what the GPU has done is polled, and changes only between tasks. */
export async function pollWhile(pending: () => boolean): Promise<void> {
  // Timers that start timers are slowed to 4 ms. A message between them breaks the chain.
  const { port1, port2 } = new MessageChannel();
  do {
    await new Promise((resolve) => {
      port1.onmessage = resolve;
      setTimeout(() => port2.postMessage(null), 1);
    });
  } while (pending());
  port1.close();
}

/** Resolves when the GPU has done all that was asked so far. */
export async function gpuFinished(gl: WebGL2RenderingContext): Promise<void> {
  const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
  if (!fence) return;
  gl.flush();
  await pollWhile(() => gl.getSyncParameter(fence, gl.SYNC_STATUS) === gl.UNSIGNALED);
  gl.deleteSync(fence);
}
