import { checkChoice, checked, refuse } from '../rig/check/check-value.ts';

/** Who listens to each of some events. */
export class Listeners<Events> {
  readonly #sets: Map<keyof Events, Set<(value: never) => void>>;

  constructor(...names: (keyof Events)[]) {
    this.#sets = new Map(names.map((name) => [name, new Set()]));
  }

  /** Gives the function that removes the listener. */
  add<Name extends keyof Events>(name: Name, listener: (value: Events[Name]) => void): () => void {
    checked('on', () => {
      checkChoice(name, 'name', [...this.#sets.keys()]);
      if (typeof listener !== 'function') refuse('listener', 'a function', listener);
    });
    this.#sets.get(name)?.add(listener);
    return () => this.#sets.get(name)?.delete(listener);
  }

  has(name: keyof Events): boolean {
    return Boolean(this.#sets.get(name)?.size);
  }

  /** A listener that throws is reported as any uncaught error is, and the others are still called. */
  emit<Name extends keyof Events>(name: Name, value: Events[Name]): void {
    for (const listener of [...(this.#sets.get(name) ?? [])]) {
      try {
        listener(value as never);
      } catch (error) {
        reportError(error);
      }
    }
  }
}
