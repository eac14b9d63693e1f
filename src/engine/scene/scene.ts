import { RigstageError } from '../../rig/error.ts';
import type { CrowdState } from '../members/crowd-state.ts';
import type { PackedModel } from '../pack/packed-model.ts';
import { Clock } from './clock.ts';
import { isWithin, SceneBounds } from './scene-bounds.ts';

export function find<Thing>(things: ReadonlyMap<number, Thing>, id: number): Thing {
  const thing = things.get(id);
  if (!thing) throw new RigstageError('disposed', 'That model or crowd is not on the stage. Add it again.');
  return thing;
}

/** The models, the crowds and their clock. They are kept on the CPU, so that any GPU can be given them afresh. */
export class Scene {
  readonly clock = new Clock();
  readonly models = new Map<number, PackedModel>();
  readonly crowds = new Map<number, CrowdState>();
  /** Whether the next frame needs a new table. */
  needsTable = false;
  /** Undefined when it must be measured again. */
  #bounds: SceneBounds | undefined;
  #haveCrowdsChanged = false;

  /** As of the last `fit`. Undefined for an empty stage. */
  get bounds(): SceneBounds | undefined {
    return this.#bounds?.hasMembers ? this.#bounds : undefined;
  }

  addCrowd(id: number, crowd: CrowdState): void {
    this.crowds.set(id, crowd);
    this.#bounds?.include(crowd, this.clock.read());
    this.needsTable = this.#haveCrowdsChanged = true;
  }

  /** Notes that a crowd has gone or changed its count. */
  crowdsChanged(): void {
    this.layoutChanged();
    this.#haveCrowdsChanged = true;
  }

  /** Notes that a crowd's model has been replaced, or its motion laid out anew. */
  layoutChanged(): void {
    this.edited();
    this.needsTable = true;
  }

  /** Notes that some members' records, or a model's detail levels or bounds, have changed. */
  edited(): void {
    this.#bounds = undefined;
  }

  /** Brings `bounds` up to date with the changes noted, and with glides that have ended. */
  fit(): void {
    const time = this.clock.read();
    if (this.#bounds && !isWithin(this.#bounds, time)) this.#bounds = undefined;
    if (this.#bounds && !this.#haveCrowdsChanged) return;
    if (!this.#bounds) {
      this.#bounds = new SceneBounds();
      for (const crowd of this.crowds.values()) this.#bounds.include(crowd, time);
    }
    this.boundsChanged(this.#haveCrowdsChanged);
    this.#haveCrowdsChanged = false;
  }

  /** For a scene whose camera follows its bounds. It is told whether crowds have come, gone or changed their counts. */
  protected boundsChanged(_haveCrowdsChanged: boolean): void {}
}
