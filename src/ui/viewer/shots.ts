import type { Crowd, Stage, Vec3 } from '../../index.ts';
import { centreOf, sizeOf } from '../../rig/box.ts';
import { moved } from '../../rig/camera.ts';

/** From the target towards the eye. Askew, so that the rows of the grid do not hide each other. */
const OVERVIEW: Vec3 = [0.3, 0.5, 1];
/** The same, in sizes of the figure. */
const CLOSE_UP: Vec3 = [1.7, 1.45, 4.6];
/** A crowd this small is close enough when all of it shows. */
const FEW = 36;

export function showAll(stage: Stage): void {
  stage.setCamera({ target: [0, 0, 0], eye: OVERVIEW });
  stage.frame();
}

/** Looks over the heads of the nearest members, with the rest of the crowd behind them. */
export function showCloseUp(stage: Stage, { model, count }: Crowd): void {
  const size = Math.max(...sizeOf(model.bounds));
  if (count <= FEW || size === 0) {
    showAll(stage);
    return;
  }
  const target = centreOf(model.bounds);
  stage.setCamera({ target, eye: moved(target, CLOSE_UP, size) });
}
