import type { Object3D } from 'three';
import { sharingMembers } from '../../engine/impostors/sharing-members.ts';
import type { Bridge, CrowdImpostors } from './bridge.ts';

/** Gives a crowd impostors while it is large enough to gain from them, and its renderer can draw them. */
export class ImpostorSwitch {
  readonly #parent: Object3D;
  /** Bytes. */
  readonly #budget: number;
  #loading: Promise<void> | undefined;
  #impostors: CrowdImpostors | undefined;

  constructor(parent: Object3D, budget: number) {
    this.#parent = parent;
    this.#budget = budget;
  }

  /** Call between frames, after the engine's `update`. The first call that needs them only fetches their code. */
  fill(bridge: Bridge | undefined, isComplete: boolean): Promise<void> | undefined {
    const entry = bridge?.engine.table.entries[0];
    if (!entry || bridge.isLost || this.#budget === 0 || sharingMembers([entry.crowd]) === 0) {
      this.#impostors?.dispose();
      return undefined;
    }
    this.#impostors?.fill(this.#parent, entry, this.#budget, isComplete);
    const loading: Promise<void> | undefined =
      this.#loading ??
      bridge.loadImpostors?.().then((impostors) => {
        if (this.#loading === loading) this.#impostors = impostors;
      }, reportError);
    this.#loading = loading;
    return loading;
  }

  copySettings(): void {
    this.#impostors?.copySettings(this.#parent);
  }

  /** Call when the bridge has gone. */
  clear(): void {
    this.#impostors?.dispose();
    this.#impostors = this.#loading = undefined;
  }
}
