import type { Camera, Stage, Vec3 } from 'rigstage';
import { heightAt, onGround, polar, smoothstep } from './map.ts';

/** Milliseconds. */
const FLIGHT = 1800;
const EYE_LEVEL = 1.9;

function above(radius: number, bearing: number, height: number): Vec3 {
  const [x, y, z] = onGround(polar(radius, bearing));
  return [x, y + height, z];
}

export const VIEWS: Record<string, Pick<Camera, 'eye' | 'target'>> = {
  island: { eye: above(310, 25, 230), target: above(50, 25, 0) },
  hill: { eye: above(152, 25, 24), target: above(50, 14, 5) },
  square: { eye: above(45, 18, 13), target: above(0, 0, 6) },
  street: { eye: above(101, 28, EYE_LEVEL), target: above(78, 18, 3) },
};

/** Each step of building the island draws a frame, which is quick if nothing is in view. */
export const SKYWARDS = { eye: [0, 1000, 0], target: [0, 1001, 1] } as const;

let flight = 0;

/** In an arc, which clears the roofs. */
export function flyTo(stage: Stage, { eye, target }: (typeof VIEWS)[string]): void {
  const [from, start] = [stage.camera, performance.now()];
  const arc = Math.hypot(...eye.map((value, axis) => value - from.eye[axis])) / 4;
  const step = (): void => {
    const share = smoothstep(0, FLIGHT, performance.now() - start);
    const between = (a: Vec3, b: Vec3, lift: number): Vec3 => {
      const [x, y, z] = a.map((value, axis) => value + share * (b[axis] - value));
      return [x, y + 4 * share * (1 - share) * lift, z];
    };
    stage.setCamera({ eye: between(from.eye, eye, arc), target: between(from.target, target, 0) });
    if (share < 1) flight = requestAnimationFrame(step);
  };
  cancelAnimationFrame(flight);
  step();
}

/** The stage's controls know nothing of hills. */
export function stayAboveGround(stage: Stage): void {
  const [x, y, z] = stage.camera.eye;
  const lowest = Math.max(heightAt(x, z), 0) + 0.5;
  if (y < lowest - 0.01) stage.setCamera({ eye: [x, lowest, z] });
}
