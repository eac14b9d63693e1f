// three.js's picture of a file under an environment, with its physical materials and Khronos PBR Neutral.
import { MeshoptDecoder } from 'meshoptimizer/decoder';
import {
  DirectionalLight,
  EquirectangularReflectionMapping,
  NeutralToneMapping,
  PerspectiveCamera,
  Scene,
  WebGLRenderer,
} from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { HDRLoader } from 'three/addons/loaders/HDRLoader.js';
import { boxFilter } from '../../bench/picture/picture.ts';
import { meanSsim } from '../../bench/picture/picture-test.ts';
import { memoize } from '../../src/rig/memoize.ts';

let renderer = null;
const panoramaAt = memoize(async (url) =>
  Object.assign(await new HDRLoader().loadAsync(url), { mapping: EquirectangularReflectionMapping }),
);

/** `camera` and `lights` are as a stage has them. The lights must be white and directional. */
export async function threePicture({
  url,
  environment,
  size,
  camera,
  lights = [],
  exposure = 1,
  background,
}) {
  renderer ??= new WebGLRenderer({ antialias: true, alpha: true });
  Object.assign(renderer, { toneMapping: NeutralToneMapping, toneMappingExposure: exposure });
  renderer.setSize(...size);
  const scene = new Scene().add(
    (await new GLTFLoader().setMeshoptDecoder(MeshoptDecoder).loadAsync(url)).scene,
  );
  scene.traverse((object) => Object.assign(object, { frustumCulled: false, visible: !object.isLight }));
  scene.environment = await panoramaAt(environment);
  if (background) scene.background = scene.environment;
  for (const { direction, intensity } of lights) {
    // three.js's unit is the lux, of which a white matt surface needs π to show white.
    const light = new DirectionalLight('white', Math.PI * intensity);
    light.position.fromArray(direction).negate();
    scene.add(light);
  }
  const lens = new PerspectiveCamera(camera.fov, size[0] / size[1], camera.near, camera.far);
  lens.position.fromArray(camera.eye);
  lens.lookAt(...camera.target);
  renderer.render(scene, lens);
  const context = new OffscreenCanvas(...size).getContext('2d');
  context.drawImage(renderer.domElement, 0, 0);
  return context.getImageData(0, 0, ...size);
}

export function closeThree() {
  renderer?.forceContextLoss();
  renderer = null;
}

/** Over the parts that are not transparent in both. */
export const ssimOf = (a, b) => meanSsim(boxFilter(a, 1), boxFilter(b, 1));
