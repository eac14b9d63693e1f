import * as three from 'three';
import type { Camera } from '../../../src/view/camera.ts';
import { LIGHTS } from '../../layout.ts';

export function threeScene(): three.Scene {
  const scene = new three.Scene();
  // three.js divides diffuse light by pi.
  const sun = new three.DirectionalLight('white', LIGHTS.directional * Math.PI);
  sun.position.set(...LIGHTS.direction).negate();
  return scene.add(sun, new three.AmbientLight('white', LIGHTS.ambient * Math.PI));
}

export function aimCamera(
  lens: three.PerspectiveCamera,
  { eye, target, fov, near, far }: Camera,
  aspect: number,
): void {
  Object.assign(lens, { fov, near, far, aspect });
  lens.position.set(...eye);
  lens.lookAt(...target);
  lens.updateProjectionMatrix();
  lens.updateMatrixWorld();
}
