/** Clears a canvas and its state, and gives it as many pixels as the screen has for this size. Its units are then CSS pixels. */
export function resetCanvas(
  canvas: HTMLCanvasElement,
  cssWidth: number,
  cssHeight: number,
): CanvasRenderingContext2D {
  const [width, height] = [cssWidth, cssHeight].map((side) =>
    Math.max(Math.round(side * devicePixelRatio), 1),
  );
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = canvas.getContext('2d') as CanvasRenderingContext2D;
  context.reset();
  // After `reset` alone, Chromium goes on showing the old picture until something is drawn.
  context.clearRect(0, 0, width, height);
  context.scale(devicePixelRatio, devicePixelRatio);
  return context;
}
