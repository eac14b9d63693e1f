import { Box, sizeOf } from '../../rig/box.ts';
import { moved } from '../../rig/camera.ts';
import type { Bounds } from '../../rig/rig.ts';
import type { CrowdState } from './crowd-state.ts';
import type { SceneSize } from './viewpoint.ts';

/** A crowd's room, and what it was measured for. */
export interface CrowdRoom extends SceneSize {
  readonly placements: number;
  readonly bounds: Bounds;
}

/** It is measured again only when the crowd's members have moved, or its model has changed. */
export function roomOf(crowd: CrowdState): SceneSize {
  const { room, placements, extent, model } = crowd;
  const { bounds, reach } = model;
  if (room?.placements === placements && room.bounds === bounds) return room;
  const corner = (side: number): Bounds['min'] => moved(reach.centre, [1, 1, 1], side * reach.radius);
  crowd.room = {
    placements,
    bounds,
    shown: extent.around(bounds),
    reached: extent.around({ min: corner(-1), max: corner(1) }),
    figure: extent.scale * Math.max(...sizeOf(model.restBounds)) || Infinity,
  };
  return crowd.room;
}

const grow = (box: Box, { min, max }: Bounds): Box =>
  box.add(min[0], min[1], min[2]).add(max[0], max[1], max[2]);

/** How much room the crowds take. It grows a crowd at a time, so that adding one does not cost the others. */
export class SceneRoom implements SceneSize {
  readonly shown = new Box();
  readonly reached = new Box();
  figure = Infinity;

  include(crowd: CrowdState): void {
    if (crowd.count === 0) return;
    const { shown, reached, figure } = roomOf(crowd);
    grow(this.shown, shown);
    grow(this.reached, reached);
    this.figure = Math.min(this.figure, figure);
  }
}
