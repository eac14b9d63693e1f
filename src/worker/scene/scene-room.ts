import { Box, sizeOf } from '../../rig/box.ts';
import { moved } from '../../rig/camera.ts';
import type { CrowdState } from './crowd-state.ts';
import type { SceneSize } from './viewpoint.ts';

/** Grows `box` to hold all that the crowd can reach. */
export function addReach(box: Box, { extent, model }: CrowdState): Box {
  const { centre, radius } = model.reach;
  extent.addTo(box, { min: moved(centre, [1, 1, 1], -radius), max: moved(centre, [1, 1, 1], radius) });
  return box;
}

/** How much room the crowds take. It grows a crowd at a time, so that adding one does not cost the others. */
export class SceneRoom implements SceneSize {
  readonly shown = new Box();
  readonly reached = new Box();
  figure = Infinity;

  include(crowd: CrowdState): void {
    if (crowd.count === 0) return;
    crowd.extent.addTo(this.shown, crowd.model.bounds);
    addReach(this.reached, crowd);
    this.figure = Math.min(this.figure, Math.max(...sizeOf(crowd.model.restBounds)) || Infinity);
  }
}
