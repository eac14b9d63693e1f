import { lightFeatures } from '../../engine/pack/features.ts';
import type { Detail, PackedModel } from '../../engine/pack/packed-model.ts';
import { centreOf } from '../../rig/bounds/box.ts';
import { RigstageError } from '../../rig/error.ts';
import { type Camera, cameraAxes, dot } from '../../view/camera.ts';
import type { Rgba } from '../../view/color.ts';
import { DEFAULT_LIGHTING, type Lighting } from '../../view/lighting.ts';
import type { Scenery } from '../../view/scenery.ts';
import { Clock } from './clock.ts';
import type { CrowdState } from './crowd-state.ts';
import { Roster, type Troupe } from './roster.ts';
import { isWithin, roomOf, SceneRoom } from './scene-room.ts';
import { Viewpoint } from './viewpoint.ts';

export function find<Thing>(things: ReadonlyMap<number, Thing>, id: number): Thing {
  const thing = things.get(id);
  if (!thing) throw new RigstageError('disposed', 'That model or crowd is not on the stage. Add it again.');
  return thing;
}

/** Everything that is on the stage, kept on the CPU so that any back end can be built from it. */
export class Scene {
  readonly clock = new Clock();
  readonly viewpoint = new Viewpoint();
  readonly models = new Map<number, PackedModel>();
  readonly crowds = new Map<number, CrowdState>();
  /** New detail levels that no frame has borne yet, each with the plain mesh to go back to. */
  readonly untriedLevels = new WeakMap<Detail, Detail>();
  lighting: Lighting = DEFAULT_LIGHTING;
  scenery: Scenery = { shadows: false };
  /** Premultiplied. */
  background: Rgba = [0, 0, 0, 1];
  /** Of the view, in device pixels. */
  size: readonly [width: number, height: number] = [1, 1];
  /** Whether the next frame needs a new roster. */
  mustRecast = false;
  #roster = new Roster([]);
  /** Undefined when it must be measured again. */
  #room: SceneRoom | undefined;
  #mustReframe = false;
  #edited = false;

  /** As of the last `fit`. Undefined for an empty stage. */
  get room(): SceneRoom | undefined {
    return this.#room?.hasMembers ? this.#room : undefined;
  }

  resize([width, height]: Scene['size']): void {
    this.fit();
    this.size = [Math.max(width, 1), Math.max(height, 1)];
    this.viewpoint.setAspect(this.size[0] / this.size[1]);
  }

  addCrowd(id: number, crowd: CrowdState): void {
    this.crowds.set(id, crowd);
    this.#room?.include(crowd, this.clock.read());
    this.mustRecast = this.#mustReframe = true;
  }

  /** Notes that a crowd has gone or changed its count. */
  recast(): void {
    this.repacked();
    this.#mustReframe = true;
  }

  /** Has the next roster follow on from an earlier one, and so take no more room than that did if its crowds fit. */
  goBackTo(roster: Roster): void {
    this.#roster = roster;
    this.repacked();
  }

  /** Notes that a crowd's model has been replaced, or its motion laid out anew. */
  repacked(): void {
    this.edited();
    this.mustRecast = true;
  }

  /** Notes that some members' records, a model's detail levels or bounds, or the lights have changed. */
  edited(): void {
    this.#edited = true;
    this.#room = undefined;
  }

  /** Brings the camera up to date with the changes noted, and with glides that have ended. */
  fit(): void {
    const time = this.clock.read();
    if (this.#room && !isWithin(this.#room, time)) this.#room = undefined;
    if (this.#room && !this.#mustReframe) return;
    if (!this.#room) {
      this.#room = new SceneRoom();
      for (const crowd of this.crowds.values()) this.#room.include(crowd, time);
    }
    this.viewpoint.setScene(this.room);
    if (this.#mustReframe) this.viewpoint.reframe();
    this.#mustReframe = false;
  }

  /** Catches up with the changes noted, and gives the roster: the same object until the cast changes. */
  refresh(): Roster {
    this.fit();
    if (!this.mustRecast && !this.#edited) return this.#roster;
    const outdated = this.#roster.troupes.some(
      ({ crowd, mirrored, detail }) => mirrored !== crowd.extent.mirrored || detail !== crowd.model.detail,
    );
    const lights = lightFeatures(this.lighting, this.scenery);
    if (this.mustRecast || outdated || lights !== this.#roster.lights)
      this.#roster = new Roster(this.crowds.values(), lights, this.#roster);
    this.mustRecast = this.#edited = false;
    return this.#roster;
  }
}

/** The troupes that have blended parts, farthest first by their middles. */
export function blendOrder({ troupes }: Roster, camera: Camera, time: number): Troupe[] {
  const { forward } = cameraAxes(camera);
  return troupes
    .filter((troupe) => troupe.blended.length > 0)
    .map((troupe) => ({
      troupe,
      depth: dot(centreOf(roomOf(troupe.crowd, time).reached.toBounds()), forward),
    }))
    .sort((a, b) => b.depth - a.depth)
    .map(({ troupe }) => troupe);
}
