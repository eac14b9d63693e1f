const ARROWS = ['ArrowRight', 'ArrowLeft', 'ArrowUp', 'ArrowDown'];

/** While arrow keys are held, reports for how many seconds since the last report. Left and Down are negative. */
export function onArrowKeys(listener: (right: number, up: number) => void): void {
  const held = new Set<string>();
  let since = 0;

  function report(): void {
    const seconds = (performance.now() - since) / 1000;
    since += 1000 * seconds;
    const [right, left, up, down] = ARROWS.map((key) => (held.has(key) ? seconds : 0));
    if (held.size > 0) listener(right - left, up - down);
  }

  // Reporting at each press and release too makes the sum exact at any frame rate.
  addEventListener('keydown', (event) => {
    if (!ARROWS.includes(event.key) || event.altKey || event.metaKey) return;
    event.preventDefault();
    report();
    held.add(event.key);
  });
  addEventListener('keyup', (event) => {
    report();
    held.delete(event.key);
  });
  addEventListener('blur', () => held.clear());
  requestAnimationFrame(function frame(): void {
    report();
    requestAnimationFrame(frame);
  });
}
