// rigstage/three, given the very mesh, materials and clip that plain three.js clones.
import * as three from 'three';
import { createCrowdMesh } from '../../../src/three/index.ts';
import type { View } from '../../layout.ts';
import type { Start } from '../driver.ts';
import { addCanvas, asDriver } from '../peer.ts';
import { threeFigure, webGlRenderer } from './three.ts';
import { aimCamera, threeScene } from './three-scene.ts';

export const start: Start = async (crowds, { detail }) => {
  const canvas = addCanvas();
  const { renderer, resize, work } = webGlRenderer(canvas);
  const scene = threeScene();
  const lens = new three.PerspectiveCamera();
  const meshes = await Promise.all(
    crowds.map(async (crowd) => {
      const { positions, timeOffsets } = crowd;
      const { root, clip } = await threeFigure(crowd);
      return createCrowdMesh(
        renderer,
        { scene: root, animations: [clip] },
        { positions, timeOffsets, detail },
      );
    }),
  );
  scene.add(...meshes);
  const settled = (): Promise<unknown> => Promise.all(meshes.map((mesh) => mesh.settled()));
  await settled();
  const driver = asDriver({
    canvas,
    resize,
    work,
    render({ camera, time }: View): void {
      aimCamera(lens, camera, canvas.width / canvas.height);
      for (const mesh of meshes) mesh.time = time;
      renderer.render(scene, lens);
    },
  });
  return {
    ...driver,
    async settle(view: View): Promise<void> {
      await driver.draw(view);
      await settled();
    },
  };
};
