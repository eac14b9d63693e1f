/** Clears a canvas and its state, and makes its units CSS pixels. */
export function wipe(context: CanvasRenderingContext2D): void {
  context.reset();
  // After `reset` alone, Chromium goes on showing the old picture until something is drawn.
  context.clearRect(0, 0, context.canvas.width, context.canvas.height);
  context.scale(devicePixelRatio, devicePixelRatio);
}
