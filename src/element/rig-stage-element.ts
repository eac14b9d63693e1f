import type { RigstageError } from '../rig/error.ts';
import type { Crowd } from '../stage/crowd/crowd.ts';
import type { Model } from '../stage/model/model.ts';
import type { Stage } from '../stage/stage.ts';
import {
  attributeOf,
  PROPERTIES,
  type RigStageAttributes,
  readAttribute,
  readAttributes,
  writeAttribute,
} from './attributes.ts';
import { ShadowTree } from './shadow-tree.ts';
import { StageSync } from './stage-sync.ts';

/** Server rendering imports this module where there is no DOM. */
const Base = (globalThis.HTMLElement ?? Object) as new () => HTMLElement & RigStageAttributes;
/** These need nothing of the stage but its clock. */
const PAGE_ONLY = ['alt', 'paused'];

/**
 * `<rig-stage src="Fox.glb" clip="Walk" count="1000" alt="Foxes walking">`. It fires `load` when a model's crowd is on
 * the stage, and `error`, an `ErrorEvent` whose `error` is a `RigstageError`, when anything fails.
 */
export class RigStageElement extends Base {
  /** @internal */
  static readonly observedAttributes: string[] = PROPERTIES.map(attributeOf);

  static {
    for (const property of PROPERTIES)
      Object.defineProperty(RigStageElement.prototype, property, {
        get() {
          return readAttribute(this, property);
        },
        set(value) {
          writeAttribute(this, property, value);
        },
      });
  }

  readonly #tree = new ShadowTree(this);
  readonly #sync = new StageSync(this.#tree.view, {
    onStart: () => this.#refresh(),
    onProgress: (fraction) => this.#tree.showProgress(fraction),
    onLoad: () => {
      this.#setError(undefined);
      this.dispatchEvent(new Event('load'));
    },
    onSuccess: () => this.#setError(undefined),
    onError: (error) => this.#setError(error),
  });
  readonly #lessMotion = matchMedia('(prefers-reduced-motion: reduce)');
  readonly #onScreen = new IntersectionObserver((entries) => {
    this.#isOnScreen = entries[entries.length - 1].isIntersecting;
    this.#refresh();
  });
  readonly #nearScreen = new IntersectionObserver(
    (entries) => {
      if (this.#wasNear || !entries.some((entry) => entry.isIntersecting)) return;
      this.#wasNear = true;
      if (this.loading === 'lazy') this.#queueUpdate();
    },
    { rootMargin: '50%', scrollMargin: '50%' },
  );
  #isOnScreen = false;
  #wasNear = false;
  /** The viewer has pressed Play, despite having asked for less motion. */
  #optedIn = false;
  #isQueued = false;
  #error: RigstageError | undefined;
  #clock: { stage: Stage; runs: boolean } | undefined;

  constructor() {
    super();
    this.#tree.toggle.onclick = () => {
      this.#optedIn = !this.#optedIn;
      this.#refresh();
    };
  }

  /** For all that attributes cannot say. It is there by `load`, and until the element leaves the page. */
  get stage(): Stage | undefined {
    return this.#sync.stage;
  }

  get model(): Model | undefined {
    return this.#sync.model;
  }

  get crowd(): Crowd | undefined {
    return this.#sync.crowd;
  }

  /** The failure that the element shows, if any. */
  get error(): RigstageError | undefined {
    return this.#error;
  }

  /** @internal */
  connectedCallback(): void {
    // A property that was set before the tag was defined hides its accessor.
    for (const property of PROPERTIES.filter((name) => Object.hasOwn(this, name))) {
      const value = this[property];
      Reflect.deleteProperty(this, property);
      writeAttribute(this, property, value);
    }
    for (const observer of [this.#onScreen, this.#nearScreen]) observer.observe(this);
    this.#lessMotion.onchange = () => this.#refresh();
    this.#queueUpdate();
  }

  /** @internal */
  disconnectedCallback(): void {
    for (const observer of [this.#onScreen, this.#nearScreen]) observer.disconnect();
    this.#lessMotion.onchange = null;
    this.#queueUpdate();
  }

  /** @internal */
  adoptedCallback(): void {
    this.#tree.style();
  }

  /** @internal */
  attributeChangedCallback(name: string, before: string | null, after: string | null): void {
    if (PAGE_ONLY.includes(name)) this.#refresh();
    else if (before !== after || this.#error) this.#queueUpdate();
  }

  /** Waiting lets attributes change together, and lets a move pass without the stage being freed. */
  #queueUpdate(): void {
    if (this.#isQueued) return;
    this.#isQueued = true;
    queueMicrotask(() => {
      this.#isQueued = false;
      const isWanted = this.isConnected && (this.loading !== 'lazy' || this.#wasNear);
      const wanted = readAttributes(this);
      // On a stopped clock a fade would never get anywhere.
      if (!this.#clock?.runs) wanted.fade = 0;
      this.#sync.update(isWanted ? wanted : undefined);
      this.#refresh();
    });
  }

  #refresh(): void {
    const { stage } = this.#sync;
    const isHeld = this.#lessMotion.matches && !this.#optedIn;
    const runs = this.#isOnScreen && !this.paused && !isHeld;
    if (stage && (stage !== this.#clock?.stage || runs !== this.#clock.runs))
      stage[runs ? 'play' : 'pause']();
    this.#clock = stage && { stage, runs };
    const offersToggle = stage && this.#lessMotion.matches && !this.paused && !this.#error;
    this.#tree.showToggle(offersToggle ? (isHeld ? 'Play' : 'Pause') : undefined);
    this.#tree.describe(this.alt, this.background, this.crowd !== undefined);
  }

  #setError(error: RigstageError | undefined): void {
    this.#error = error;
    this.#tree.showFailure(error?.message);
    this.#refresh();
    if (error) this.dispatchEvent(new ErrorEvent('error', { error, message: error.message }));
  }
}
