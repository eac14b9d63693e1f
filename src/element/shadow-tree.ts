import css from './element.css?inline';

function part<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, name: string): HTMLElementTagNameMap[Tag] {
  return Object.assign(document.createElement(tag), { className: name, part: name, hidden: name !== 'view' });
}

/** What the element holds in its shadow tree. */
export class ShadowTree {
  /** Holds the canvas. */
  readonly view = part('div', 'view');
  /** Plays and pauses, for viewers who have asked for less motion. */
  readonly toggle = part('button', 'toggle');
  readonly #root: ShadowRoot;
  readonly #progress = part('div', 'progress');
  readonly #failure = part('p', 'failure');

  constructor(host: HTMLElement) {
    this.#root = host.attachShadow({ mode: 'open' });
    this.#failure.role = 'alert';
    this.#root.append(this.view, this.#progress, this.toggle, this.#failure);
    this.style();
  }

  /** A sheet serves only the document that made it, so call this again in another. */
  style(): void {
    const Sheet = this.#root.ownerDocument.defaultView?.CSSStyleSheet;
    if (!Sheet) return;
    // Unlike a <style>, a sheet made in code passes a page's Content-Security-Policy.
    const sheet = new Sheet();
    sheet.replaceSync(css);
    this.#root.adoptedStyleSheets = [sheet];
  }

  /** The backdrop stands in for the stage's background until there is a crowd. */
  describe(alt: string, background: string, loaded: boolean): void {
    this.view.style.setProperty('--backdrop', background);
    this.view.toggleAttribute('data-loaded', loaded);
    this.view.role = alt ? 'img' : null;
    this.view.ariaLabel = alt || null;
    const canvas = this.view.querySelector('canvas[tabindex]');
    if (canvas) canvas.ariaLabel = `${alt || '3D view'}. The arrow keys orbit.`;
  }

  showToggle(action: 'Play' | 'Pause' | undefined): void {
    this.toggle.hidden = !action;
    this.toggle.textContent = action ?? '';
  }

  showProgress(fraction: number | undefined): void {
    this.#progress.hidden = fraction === undefined;
    this.#progress.style.scale = `${Math.max(fraction ?? 0, 0.05)} 1`;
  }

  showFailure(message: string | undefined): void {
    this.#failure.hidden = message === undefined;
    this.#failure.textContent = message ?? '';
  }
}
