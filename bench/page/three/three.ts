// three.js as its examples use it: a cloned skinned mesh and a mixer for each figure.
import * as three from 'three';
import { clone } from 'three/addons/utils/SkeletonUtils.js';
import type { View } from '../../layout.ts';
import type { Start } from '../driver.ts';
import type { CrowdData } from '../figure/crowds.ts';
import { addCanvas, asDriver, type Peer } from '../peer.ts';
import { threeGeometry, threeMaterial, threeSphere } from './three-mesh.ts';
import { threeClip, threeSkeleton } from './three-motion.ts';
import { aimCamera, threeScene } from './three-scene.ts';

type Renderer = Pick<Peer, 'device' | 'work' | 'resize'> & {
  render(scene: three.Scene, lens: three.Camera): void;
};

export function webGlRenderer(canvas: HTMLCanvasElement): Renderer & { renderer: three.WebGLRenderer } {
  const renderer = new three.WebGLRenderer({ canvas, antialias: true, alpha: true });
  return {
    renderer,
    resize: (width, height) => renderer.setSize(width, height, false),
    render: (scene, lens) => renderer.render(scene, lens),
    work: () => ({ triangles: renderer.info.render.triangles, drawCalls: renderer.info.render.calls }),
  };
}

async function webGpuRenderer(canvas: HTMLCanvasElement): Promise<Renderer> {
  const { WebGPURenderer } = await import('three/webgpu');
  const renderer = await new WebGPURenderer({ canvas, antialias: true, alpha: true }).init();
  const { device } = renderer.backend as { device?: GPUDevice };
  if (!device) throw new Error('three.js found no WebGPU device.');
  const { info } = renderer;
  info.autoReset = false;
  return {
    device,
    resize: (width, height) => renderer.setSize(width, height, false),
    render(scene: three.Scene, lens: three.Camera): void {
      info.reset();
      renderer.render(scene, lens);
    },
    work: () => ({ triangles: info.render.triangles, drawCalls: info.render.drawCalls }),
  };
}

/** One figure as a skinned mesh, at the size that its members have, with its clip. */
export async function threeFigure(
  crowd: CrowdData,
): Promise<{ root: three.Object3D; clip: three.AnimationClip }> {
  const { figure, scale } = crowd;
  const { root, skeleton } = threeSkeleton(figure);
  const sphere = threeSphere(crowd);
  const materials = await Promise.all(figure.batches.map(threeMaterial));
  const mesh = new three.SkinnedMesh(threeGeometry(figure.batches, sphere), materials);
  mesh.boundingSphere = sphere;
  mesh.bind(skeleton, new three.Matrix4());
  root.add(mesh).scale.setScalar(scale);
  return { root, clip: threeClip(figure.rig, crowd.clip, root) };
}

async function addMembers(scene: three.Scene, crowd: CrowdData): Promise<three.AnimationMixer[]> {
  const { positions, timeOffsets } = crowd;
  const { root, clip } = await threeFigure(crowd);
  return Array.from(timeOffsets, (offset, index) => {
    const member = clone(root);
    member.position.fromArray(positions, 3 * index);
    scene.add(member);
    const mixer = new three.AnimationMixer(member);
    mixer.clipAction(clip).play().time = offset;
    return mixer;
  });
}

export const start: Start = async (crowds, { backend }) => {
  const canvas = addCanvas();
  const renderer = backend === 'webgpu' ? await webGpuRenderer(canvas) : webGlRenderer(canvas);
  const scene = threeScene();
  const lens = new three.PerspectiveCamera();
  const mixers = (await Promise.all(crowds.map((crowd) => addMembers(scene, crowd)))).flat();
  return asDriver({
    ...renderer,
    canvas,
    render({ camera, time }: View): void {
      aimCamera(lens, camera, canvas.width / canvas.height);
      for (const mixer of mixers) mixer.update(time - mixer.time);
      renderer.render(scene, lens);
    },
  });
};
