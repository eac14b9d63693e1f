import type { Turn } from '../protocol.ts';

const ARROWS = ['ArrowRight', 'ArrowLeft', 'ArrowUp', 'ArrowDown'];

/**
 * Reports each change in the held arrow keys, with how many seconds the last state lasted. The host orbits
 * meanwhile, and that figure makes the angle exact at any frame rate.
 */
export function watchKeys(
  canvas: HTMLCanvasElement,
  send: (turn: Turn, heldFor: number) => void,
  signal: AbortSignal,
): void {
  const held = new Set<string>();
  let since = 0;

  const report = (time: number): void => {
    const [right, left, up, down] = ARROWS.map((key) => Number(held.has(key)));
    send([right - left, up - down], (time - since) / 1000);
    since = time;
  };

  const press = (event: KeyboardEvent): void => {
    if (!ARROWS.includes(event.key) || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if (held.has(event.key)) return;
    held.add(event.key);
    report(event.timeStamp);
  };

  const releaseAll = ({ timeStamp }: Event): void => {
    if (held.size === 0) return;
    held.clear();
    report(timeStamp);
  };

  canvas.tabIndex = 0;
  canvas.addEventListener('keydown', press, { signal });
  canvas.addEventListener('keyup', (event) => held.delete(event.key) && report(event.timeStamp), { signal });
  canvas.addEventListener('blur', releaseAll, { signal });
  signal.addEventListener('abort', releaseAll);
}
