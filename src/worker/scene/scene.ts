import { Box, centreOf, sizeOf } from '../../rig/box.ts';
import { type Camera, cameraAxes, dot, moved } from '../../rig/camera.ts';
import type { Rgba } from '../../rig/color.ts';
import { DEFAULT_LIGHTING, type Lighting } from '../../rig/lighting.ts';
import type { Scenery } from '../../rig/scenery.ts';
import { lightFeatures } from '../pack/features.ts';
import type { PackedModel } from '../pack/packed-model.ts';
import { Clock } from './clock.ts';
import type { CrowdState } from './crowd-state.ts';
import { Roster, type Troupe } from './roster.ts';
import { type SceneSize, Viewpoint } from './viewpoint.ts';

function addReach(box: Box, { extent, model }: CrowdState): Box {
  const { centre, radius } = model.reach;
  extent.addTo(box, { min: moved(centre, [1, 1, 1], -radius), max: moved(centre, [1, 1, 1], radius) });
  return box;
}

export function measure(troupes: readonly Troupe[]): SceneSize | undefined {
  const shown = new Box();
  const reached = new Box();
  let figure = Infinity;
  for (const { crowd } of troupes) {
    crowd.extent.addTo(shown, crowd.model.bounds);
    addReach(reached, crowd);
    figure = Math.min(figure, Math.max(...sizeOf(crowd.model.restBounds)) || Infinity);
  }
  return shown.isEmpty ? undefined : { shown, reached, figure };
}

/** Everything that is on the stage, kept on the CPU so that any back end can be built from it. */
export class Scene {
  readonly clock = new Clock();
  readonly viewpoint = new Viewpoint();
  readonly models = new Map<number, PackedModel>();
  readonly crowds = new Map<number, CrowdState>();
  lighting: Lighting = DEFAULT_LIGHTING;
  scenery: Scenery = { shadows: false };
  /** Premultiplied. */
  background: Rgba = [0, 0, 0, 1];
  /** Of the view, in device pixels. */
  size: readonly [width: number, height: number] = [1, 1];
  #roster = new Roster([]);
  #recast = false;
  #edited = false;

  /** Notes that a crowd has come, gone or changed its count. */
  recast(): void {
    this.#recast = true;
  }

  /** Notes that some members' records, a model's detail levels or the lights have changed. */
  edited(): void {
    this.#edited = true;
  }

  /** Catches up with the changes noted, and gives the roster: the same object until the cast changes. */
  refresh(): Roster {
    if (!this.#recast && !this.#edited) return this.#roster;
    const outdated = this.#roster.troupes.some(
      ({ crowd, mirrored, detail }) => mirrored !== crowd.extent.mirrored || detail !== crowd.model.detail,
    );
    const lights = lightFeatures(this.lighting, this.scenery);
    if (this.#recast || outdated || lights !== this.#roster.lights)
      this.#roster = new Roster(this.crowds.values(), lights);
    this.viewpoint.setScene(measure(this.#roster.troupes));
    if (this.#recast) this.viewpoint.reframe();
    this.#recast = this.#edited = false;
    return this.#roster;
  }
}

/** The troupes that have blended parts, farthest first by their middles. */
export function blendOrder({ troupes }: Roster, camera: Camera): Troupe[] {
  const { forward } = cameraAxes(camera);
  return troupes
    .filter((troupe) => troupe.blended.length > 0)
    .map((troupe) => ({ troupe, depth: dot(centreOf(addReach(new Box(), troupe.crowd)), forward) }))
    .sort((a, b) => b.depth - a.depth)
    .map(({ troupe }) => troupe);
}
