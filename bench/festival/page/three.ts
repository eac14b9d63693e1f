// The festival as three.js's examples would have it. Wherever the two cannot do just the same, three.js does less.
import * as three from 'three';
import { HDRLoader } from 'three/addons/loaders/HDRLoader.js';
import { createSky } from '../../../examples/festival/art/sky.ts';
import { BOUNCE, FOG, SUN } from '../../../examples/festival/daylight.ts';
import { REACH } from '../../../examples/festival/map.ts';
import type { View } from '../../layout.ts';
import { addCanvas, asDriver } from '../../page/peer.ts';
import { srgb } from '../../page/three/three-mesh.ts';
import { aimCamera } from '../../page/three/three-scene.ts';
import type { Scene, Setup } from './scene.ts';
import { addScenery } from './three-scenery.ts';
import { addVillagers } from './three-villagers.ts';

async function addDaylight(scene: three.Scene): Promise<three.DirectionalLight> {
  const sky = await new HDRLoader().loadAsync(URL.createObjectURL(createSky()));
  sky.mapping = three.EquirectangularReflectionMapping;
  scene.environment = scene.background = sky;
  scene.fog = new three.Fog(srgb(FOG.color), FOG.near, FOG.far);
  // three.js divides diffuse light by pi.
  const sun = new three.DirectionalLight(SUN.color, SUN.intensity * Math.PI);
  sun.castShadow = true;
  sun.shadow.mapSize.set(2048, 2048);
  scene.add(sun, sun.target, new three.AmbientLight(BOUNCE, Math.PI));
  return sun;
}

/** One map, around what the camera looks at. Members outside it are culled from its pass. */
function aimShadows(sun: three.DirectionalLight, { eye, target }: View['camera']): void {
  sun.target.position.set(...target);
  const half = Math.min(sun.target.position.distanceTo(new three.Vector3(...eye)), REACH);
  sun.position
    .set(...SUN.direction)
    .setLength(-REACH)
    .add(sun.target.position);
  Object.assign(sun.shadow.camera, { left: -half, right: half, bottom: -half, top: half, far: 2 * REACH });
  sun.shadow.camera.updateProjectionMatrix();
  sun.shadow.normalBias = half / 500;
}

export async function start({ count }: Setup): Promise<Scene> {
  const canvas = addCanvas();
  const renderer = new three.WebGLRenderer({ canvas, antialias: true });
  renderer.toneMapping = three.NeutralToneMapping;
  renderer.shadowMap.enabled = true;
  renderer.info.autoReset = false;
  const scene = new three.Scene();
  const lens = new three.PerspectiveCamera();
  const [sun] = await Promise.all([addDaylight(scene), addScenery(scene)]);
  const update = addVillagers(scene, count);
  return asDriver({
    canvas,
    resize: (width, height) => renderer.setSize(width, height, false),
    render({ camera, time }: View): void {
      aimCamera(lens, camera, canvas.width / canvas.height);
      aimShadows(sun, camera);
      update(time);
      renderer.info.reset();
      renderer.render(scene, lens);
    },
    work: () => ({ triangles: renderer.info.render.triangles, drawCalls: renderer.info.render.calls }),
  });
}
