import type { Crowd, Stage, Vec3 } from '../../../index.ts';
import { centreOf, sizeOf } from '../../../rig/bounds/box.ts';
import { moved } from '../../../view/camera.ts';

type Subject = Pick<Crowd, 'count' | 'model'>;

/** From the target to the eye, in sizes of the figure. Askew, so that the grid's rows do not hide each other. */
const LOW: Vec3 = [2, 1.7, 5.4];
/** Seen from low down, a whole field of figures would be a thin strip. */
const HIGH: Vec3 = [0.12, 0.7, 1];
/** A crowd this small is close enough when all of it shows. */
const FEW = 36;

export function showAll(stage: Stage, { count }: Subject): void {
  stage.setCamera({ target: [0, 0, 0], eye: count <= FEW ? LOW : HIGH });
  stage.frame();
}

/** Looks over the heads of the nearest members, with the rest of the crowd behind them. */
export function showCloseUp(stage: Stage, crowd: Subject): void {
  const size = Math.max(...sizeOf(crowd.model.bounds));
  const target = centreOf(crowd.model.bounds);
  if (crowd.count <= FEW || size === 0) showAll(stage, crowd);
  else stage.setCamera({ target, eye: moved(target, LOW, size) });
}
