// three.js as its examples use it: a cloned skinned mesh and a mixer for each figure.
import * as three from 'three';
import { clone } from 'three/addons/utils/SkeletonUtils.js';
import type { Enter } from './contestant.ts';
import { addCanvas, asContestant, type Peer } from './peer.ts';
import { threeGeometry, threeMaterial, threeSphere } from './three-mesh.ts';
import { threeClip, threeSkeleton } from './three-motion.ts';
import { aimCamera, threeScene } from './three-scene.ts';
import type { Troupe } from './troupes.ts';

type Renderer = Pick<Peer, 'device' | 'work'> & { render(scene: three.Scene, lens: three.Camera): void };

function webGlRenderer(canvas: HTMLCanvasElement): Renderer {
  const renderer = new three.WebGLRenderer({ canvas, antialias: true });
  return {
    render: (scene, lens) => renderer.render(scene, lens),
    work: () => ({ triangles: renderer.info.render.triangles, drawCalls: renderer.info.render.calls }),
  };
}

async function webGpuRenderer(canvas: HTMLCanvasElement): Promise<Renderer> {
  const { WebGPURenderer } = await import('three/webgpu');
  const renderer = await new WebGPURenderer({ canvas, antialias: true }).init();
  const { device } = renderer.backend as { device?: GPUDevice };
  if (!device) throw new Error('three.js found no WebGPU device.');
  const { info } = renderer;
  info.autoReset = false;
  return {
    device,
    render(scene: three.Scene, lens: three.Camera): void {
      info.reset();
      renderer.render(scene, lens);
    },
    work: () => ({ triangles: info.render.triangles, drawCalls: info.render.drawCalls }),
  };
}

async function addMembers(scene: three.Scene, troupe: Troupe): Promise<three.AnimationMixer[]> {
  const { figure, scale, positions, timeOffsets } = troupe;
  const { root, skeleton } = threeSkeleton(figure);
  const sphere = threeSphere(troupe);
  const materials = await Promise.all(figure.batches.map(threeMaterial));
  const mesh = new three.SkinnedMesh(threeGeometry(figure.batches, sphere), materials);
  mesh.boundingSphere = sphere;
  mesh.bind(skeleton, new three.Matrix4());
  root.add(mesh).scale.setScalar(scale);
  const clip = threeClip(figure.rig, troupe.clip, root);
  return Array.from(timeOffsets, (offset, index) => {
    const member = clone(root);
    member.position.fromArray(positions, 3 * index);
    scene.add(member);
    const mixer = new three.AnimationMixer(member);
    mixer.clipAction(clip).play().time = offset;
    return mixer;
  });
}

export const enter: Enter = async (troupes, { backend }) => {
  const canvas = addCanvas();
  const renderer = backend === 'webgpu' ? await webGpuRenderer(canvas) : webGlRenderer(canvas);
  const scene = threeScene();
  const lens = new three.PerspectiveCamera();
  const mixers = (await Promise.all(troupes.map((troupe) => addMembers(scene, troupe)))).flat();
  return asContestant({
    ...renderer,
    canvas,
    setCamera: (camera) => aimCamera(lens, camera),
    render(time: number): void {
      for (const mixer of mixers) mixer.update(time - mixer.time);
      renderer.render(scene, lens);
    },
  });
};
