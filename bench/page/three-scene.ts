import * as three from 'three';
import type { Camera } from '../../src/view/camera.ts';
import { BACKGROUND, HEIGHT, LIGHTS, WIDTH } from '../layout.ts';
import { srgb } from './three-mesh.ts';

export function threeScene(): three.Scene {
  const scene = new three.Scene();
  scene.background = srgb(BACKGROUND.map((byte) => byte / 255));
  // three.js divides diffuse light by pi.
  const sun = new three.DirectionalLight('white', LIGHTS.directional * Math.PI);
  sun.position.set(...LIGHTS.direction).negate();
  return scene.add(sun, new three.AmbientLight('white', LIGHTS.ambient * Math.PI));
}

export function aimCamera(lens: three.PerspectiveCamera, { eye, target, fov, near, far }: Camera): void {
  Object.assign(lens, { fov, near, far, aspect: WIDTH / HEIGHT });
  lens.position.set(...eye);
  lens.lookAt(...target);
  lens.updateProjectionMatrix();
  lens.updateMatrixWorld();
}
