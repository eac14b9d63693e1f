export type Size = readonly [width: number, height: number];

/**
 * Containment keeps the canvas's own pixel count out of the layout, or each would grow the other.
 * A frame of another shape, after a snapshot or during a resize, is cropped rather than stretched.
 */
const CANVAS_STYLE =
  'display:block;width:100%;height:100%;aspect-ratio:16/9;contain:size;object-fit:cover;outline-offset:-2px';

/** The canvas in the page. A canvas serves one back end only, so each new back end gets a new one. */
export class CanvasView {
  canvas: HTMLCanvasElement = CanvasView.#createCanvas();
  readonly #maxPixelRatio: number;
  readonly #onResize: (size: Size) => void;
  readonly #observer = new ResizeObserver(() => this.reportSize());
  #next: HTMLCanvasElement | undefined;
  #reported: Size;
  #density: MediaQueryList | undefined;

  static #createCanvas(): HTMLCanvasElement {
    const canvas = document.createElement('canvas');
    canvas.style.cssText = CANVAS_STYLE;
    return canvas;
  }

  constructor(element: Element, maxPixelRatio: number, onResize: (size: Size) => void) {
    this.#maxPixelRatio = maxPixelRatio;
    this.#onResize = onResize;
    element.append(this.canvas);
    this.#reported = this.deviceSize;
    this.#observer.observe(this.canvas);
    this.#watchDensity();
  }

  /** In CSS pixels, before any transform. */
  get cssSize(): Size {
    const { width, height } = getComputedStyle(this.canvas);
    // A canvas that is not displayed reports its percentages.
    return width.endsWith('px') && height.endsWith('px')
      ? [Number.parseFloat(width), Number.parseFloat(height)]
      : [0, 0];
  }

  get deviceSize(): Size {
    const [width, height] = this.cssSize;
    const ratio = Math.min(devicePixelRatio, this.#maxPixelRatio);
    return [Math.round(width * ratio), Math.round(height * ratio)];
  }

  /** Reports the size now, if it has changed. */
  reportSize(): void {
    const size = this.deviceSize;
    if (size[0] === this.#reported[0] && size[1] === this.#reported[1]) return;
    this.#reported = size;
    this.#onResize(size);
  }

  /** Zooming, or moving to another screen, changes the density without resizing anything. */
  #watchDensity(): void {
    this.#density = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    this.#density.onchange = () => {
      this.reportSize();
      if (this.#density) this.#density.onchange = null;
      this.#watchDensity();
    };
  }

  /** A canvas for a back end to try. It stays out of the page until `showNext`. */
  prepareNext(): HTMLCanvasElement {
    this.#next = CanvasView.#createCanvas();
    return this.#next;
  }

  /** Swaps the canvas, keeping its attributes and the focus. */
  showNext(): void {
    const [old, next] = [this.canvas, this.#next];
    if (!next) return;
    for (const { name, value } of old.attributes)
      if (!['width', 'height', 'style'].includes(name)) next.setAttribute(name, value);
    next.style.cssText = old.style.cssText;
    const hadFocus = old.matches(':focus');
    old.replaceWith(next);
    if (hadFocus) next.focus({ preventScroll: true });
    this.#observer.disconnect();
    this.#observer.observe(next);
    this.canvas = next;
    this.#next = undefined;
  }

  dispose(): void {
    this.#observer.disconnect();
    if (this.#density) this.#density.onchange = null;
    this.canvas.remove();
  }
}
