import { RigstageError } from '../../rig/error.ts';
import { CameraController } from '../../view/camera-controller.ts';
import type { Rgba } from '../../view/color.ts';
import { DEFAULT_LIGHTING, type Lighting } from '../../view/lighting.ts';
import type { Scenery } from '../../view/scenery.ts';
import type { CrowdState } from '../members/crowd-state.ts';
import type { PackedModel } from '../pack/packed-model.ts';
import { Clock } from './clock.ts';
import { isWithin, SceneBounds } from './scene-bounds.ts';

export function find<Thing>(things: ReadonlyMap<number, Thing>, id: number): Thing {
  const thing = things.get(id);
  if (!thing) throw new RigstageError('disposed', 'That model or crowd is not on the stage. Add it again.');
  return thing;
}

/** Everything that is on the stage, kept on the CPU so that any back end can be built from it. */
export class Scene {
  readonly clock = new Clock();
  readonly viewpoint = new CameraController();
  readonly models = new Map<number, PackedModel>();
  readonly crowds = new Map<number, CrowdState>();
  lighting: Lighting = DEFAULT_LIGHTING;
  scenery: Scenery = { shadows: false };
  /** Premultiplied. */
  background: Rgba = [0, 0, 0, 1];
  /** Of the view, in device pixels. */
  size: readonly [width: number, height: number] = [1, 1];
  /** Whether the next frame needs a new table. */
  needsTable = false;
  /** Undefined when it must be measured again. */
  #bounds: SceneBounds | undefined;
  #mustReframe = false;

  /** As of the last `fit`. Undefined for an empty stage. */
  get bounds(): SceneBounds | undefined {
    return this.#bounds?.hasMembers ? this.#bounds : undefined;
  }

  resize([width, height]: Scene['size']): void {
    this.fit();
    this.size = [Math.max(width, 1), Math.max(height, 1)];
    this.viewpoint.setAspect(this.size[0] / this.size[1]);
  }

  addCrowd(id: number, crowd: CrowdState): void {
    this.crowds.set(id, crowd);
    this.#bounds?.include(crowd, this.clock.read());
    this.needsTable = this.#mustReframe = true;
  }

  /** Notes that a crowd has gone or changed its count. */
  crowdsChanged(): void {
    this.layoutChanged();
    this.#mustReframe = true;
  }

  /** Notes that a crowd's model has been replaced, or its motion laid out anew. */
  layoutChanged(): void {
    this.edited();
    this.needsTable = true;
  }

  /** Notes that some members' records, a model's detail levels or bounds, or the lights have changed. */
  edited(): void {
    this.#bounds = undefined;
  }

  /** Brings the camera up to date with the changes noted, and with glides that have ended. */
  fit(): void {
    const time = this.clock.read();
    if (this.#bounds && !isWithin(this.#bounds, time)) this.#bounds = undefined;
    if (this.#bounds && !this.#mustReframe) return;
    if (!this.#bounds) {
      this.#bounds = new SceneBounds();
      for (const crowd of this.crowds.values()) this.#bounds.include(crowd, time);
    }
    this.viewpoint.setScene(this.bounds);
    if (this.#mustReframe) this.viewpoint.reframe();
    this.#mustReframe = false;
  }
}
