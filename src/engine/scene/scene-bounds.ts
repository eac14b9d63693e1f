import { Box, sizeOf } from '../../rig/bounds/box.ts';
import type { Bounds } from '../../rig/rig.ts';
import { moved } from '../../view/camera.ts';
import type { SceneSize } from '../../view/camera-controller.ts';
import type { CrowdState } from '../members/crowd-state.ts';
import { placesOfAll } from '../members/placement/extent.ts';

/** From one time on the stage's clock to just before another. */
interface Period {
  readonly since: number;
  readonly until: number;
}

export const isWithin = ({ since, until }: Period, time: number): boolean => time >= since && time < until;

/** A crowd's boxes, and what they were measured for. They are empty if every member is hidden. */
export interface CrowdBounds extends Period {
  readonly shown: Box;
  readonly conservative: Box;
  readonly figure: number;
  /** Measured when first needed, since that takes a look at every member. */
  framed?: Box;
  readonly placementEdits: number;
  readonly bounds: Bounds;
}

const measured = new WeakMap<CrowdState, CrowdBounds>();

/** It is measured again only when the crowd's members have moved, or its model has changed. */
export function crowdBounds(crowd: CrowdState, time: number): CrowdBounds {
  const { placementEdits, extent, model } = crowd;
  const last = measured.get(crowd);
  const { bounds, boundingSphere } = model;
  if (last?.placementEdits === placementEdits && last.bounds === bounds && isWithin(last, time)) return last;
  const corner = (side: number): Bounds['min'] =>
    moved(boundingSphere.centre, [1, 1, 1], side * boundingSphere.radius);
  const until = extent.tighten(crowd.placement, time);
  const fresh = {
    placementEdits,
    bounds,
    since: extent.since,
    until,
    shown: extent.around(bounds),
    conservative: extent.around({ min: corner(-1), max: corner(1) }),
    figure: extent.scale * Math.max(...sizeOf(model.restBounds)),
  };
  measured.set(crowd, fresh);
  return fresh;
}

/** The boxes around all the crowds. They grow a crowd at a time, so that adding one does not cost the others. */
export class SceneBounds implements SceneSize, Period {
  hasMembers = false;
  figure = Infinity;
  largestFigure = 0;
  since = -Infinity;
  until = Infinity;
  shown = new Box().toBounds();
  conservative = this.shown;
  readonly #shown = new Box();
  readonly #conservative = new Box();
  readonly #framed = new Box();
  readonly #unframed: [crowd: CrowdState, time: number][] = [];

  include(crowd: CrowdState, time: number): void {
    if (crowd.count === 0) return;
    const { shown, conservative, figure, since, until } = crowdBounds(crowd, time);
    this.hasMembers = true;
    this.shown = this.#shown.addBox(shown).toBounds();
    this.conservative = this.#conservative.addBox(conservative).toBounds();
    this.figure = Math.min(this.figure, figure || Infinity);
    this.largestFigure = Math.max(this.largestFigure, figure);
    this.since = Math.max(this.since, since);
    this.until = Math.min(this.until, until);
    this.#unframed.push([crowd, time]);
  }

  get framed(): Bounds {
    for (const [crowd, time] of this.#unframed.splice(0)) {
      const own = crowdBounds(crowd, time);
      own.framed ??= crowd.extent.around(own.bounds, placesOfAll(crowd.placement, time));
      this.#framed.addBox(own.framed);
    }
    return this.#framed;
  }
}
