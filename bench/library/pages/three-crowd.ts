import { AnimationClip, AnimationMixer, Box3, Vector3 } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { clone } from 'three/addons/utils/SkeletonUtils.js';
import { createView } from './three-view.ts';

/** As three.js's examples do it: a clone and a mixer for each figure, here on a grid. */
export async function playCrowd(count: number): Promise<void> {
  const { scene: figure, animations } = await new GLTFLoader().loadAsync('figure.glb');
  const walk = AnimationClip.findByName(animations, 'Walk') as AnimationClip;
  const spacing = (2 / 1.7) * Math.max(...new Box3().setFromObject(figure).getSize(new Vector3()));
  const side = Math.ceil(Math.sqrt(count));
  const { scene, renderer, render } = createView(side * spacing);
  const mixers = Array.from({ length: count }, (_, i) => {
    const member = clone(figure);
    member.position.set((i % side) - (side - 1) / 2, 0, Math.floor(i / side) - (side - 1) / 2);
    member.position.multiplyScalar(spacing);
    scene.add(member);
    const mixer = new AnimationMixer(member);
    mixer.clipAction(walk).play().time = (walk.duration * i) / count;
    return mixer;
  });
  renderer.setAnimationLoop((milliseconds) => {
    for (const mixer of mixers) mixer.update(milliseconds / 1000 - mixer.time);
    render();
  });
}
