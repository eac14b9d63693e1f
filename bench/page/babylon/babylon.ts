// Babylon's fastest way to draw a crowd: a baked animation texture and thin instances.
import { TargetCamera } from '@babylonjs/core/Cameras/targetCamera.js';
import { Engine } from '@babylonjs/core/Engines/engine.js';
import { SceneInstrumentation } from '@babylonjs/core/Instrumentation/sceneInstrumentation.js';
import { DirectionalLight } from '@babylonjs/core/Lights/directionalLight.js';
import { Color3, Color4 } from '@babylonjs/core/Maths/math.color.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { Scene } from '@babylonjs/core/scene.js';
import { toSrgb } from '../../../src/view/color.ts';
import { LIGHTS, type View } from '../../layout.ts';
import type { Start } from '../driver.ts';
import { detailLevels } from '../figure/detail-levels.ts';
import { addCanvas, asDriver } from '../peer.ts';
import { BabylonCrowd } from './babylon-crowd.ts';

function createScene(engine: Engine): Scene {
  const scene = new Scene(engine);
  scene.useRightHandedSystem = true;
  scene.clearColor = new Color4(0, 0, 0, 0);
  // Babylon adds light to sRGB values: these match the others in shadow and in full light.
  const [ambient, full] = toSrgb([LIGHTS.ambient, LIGHTS.ambient + LIGHTS.directional, 0]);
  scene.ambientColor = new Color3(ambient, ambient, ambient);
  new DirectionalLight('sun', new Vector3(...LIGHTS.direction), scene).intensity = full - ambient;
  return scene;
}

export const start: Start = async (crowds) => {
  const canvas = addCanvas();
  const engine = new Engine(canvas, true, { stencil: false, doNotHandleContextLost: true });
  const scene = createScene(engine);
  const lens = new TargetCamera('lens', Vector3.Zero(), scene);
  const instances = crowds.map((crowd) => new BabylonCrowd(crowd, detailLevels(crowd), scene));
  const { drawCallsCounter } = new SceneInstrumentation(scene);
  await scene.whenReadyAsync();
  scene.freezeMaterials();
  let tolerance = 0;
  let visible = 0;
  return asDriver({
    canvas,
    resize: (width, height) => engine.setSize(width, height),
    setTolerance(pixels: number): void {
      tolerance = pixels;
    },
    render({ camera, time }: View): void {
      Object.assign(lens, { fov: (camera.fov * Math.PI) / 180, minZ: camera.near, maxZ: camera.far });
      lens.position.set(...camera.eye);
      lens.setTarget(new Vector3(...camera.target));
      const aspect = canvas.width / canvas.height;
      visible = instances.reduce((sum, crowd) => sum + crowd.update({ camera, time }, aspect, tolerance), 0);
      engine.beginFrame();
      scene.render();
      engine.endFrame();
    },
    work: () => ({ visible, triangles: scene.getActiveIndices() / 3, drawCalls: drawCallsCounter.current }),
  });
};
