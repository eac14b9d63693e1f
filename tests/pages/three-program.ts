/** A module of a user's, whose `compare` draws a crowd and ordinary clones of the same figure, with their shadows. */
export const THREE_PROGRAM = `import { createCrowdMesh } from 'rigstage/three';
import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { clone } from 'three/addons/utils/SkeletonUtils.js';

const [SIZE, TIME, PLACES] = [64, 0.7, [-0.5, 0.5]];

export async function compare(renderer = new THREE.WebGLRenderer(), castShadow = false) {
  renderer.setSize(SIZE, SIZE);
  renderer.shadowMap.enabled = castShadow;
  const gltf = await new GLTFLoader().loadAsync('Dancer.glb');
  const material = new THREE.MeshLambertMaterial();
  gltf.scene.traverse((object) => object.isMesh && Object.assign(object, { material, castShadow }));
  const sun = Object.assign(new THREE.DirectionalLight('white', 3), { castShadow });
  sun.position.set(2, 3, 3);
  sun.shadow.mapSize.set(256, 256);
  const floor = new THREE.Mesh(new THREE.PlaneGeometry(9, 9).rotateX(-Math.PI / 2), material);
  const scene = new THREE.Scene().add(sun, Object.assign(floor, { receiveShadow: true }));
  const camera = new THREE.PerspectiveCamera(40);
  camera.position.set(0, 2, 3);
  camera.lookAt(0, 0.7, 0);

  const clones = PLACES.map((x) => {
    const figure = clone(gltf.scene).translateX(x);
    const mixer = new THREE.AnimationMixer(figure);
    mixer.clipAction(gltf.animations[0]).play();
    mixer.update(TIME);
    return figure;
  });
  const positions = PLACES.flatMap((x) => [x, 0, 0]);
  const crowd = await createCrowdMesh(renderer, gltf, { positions, timeOffsets: [0, 0], detail: 'full' });
  crowd.update(TIME);

  const reds = [];
  for (const shown of [new THREE.Group(), new THREE.Group().add(...clones), crowd]) {
    renderer.render(scene.add(shown), camera);
    shown.removeFromParent();
    const context = new OffscreenCanvas(SIZE, SIZE).getContext('2d', { willReadFrequently: true });
    context.drawImage(renderer.domElement, 0, 0);
    reds.push(context.getImageData(0, 0, SIZE, SIZE).data.filter((_, at) => at % 4 === 0));
  }
  const differing = (picture) => picture.filter((red, at) => Math.abs(red - reds[1][at]) > 16).length;
  crowd.dispose();
  return { revision: THREE.REVISION, withoutCrowd: differing(reds[0]), withCrowd: differing(reds[2]) };
}
`;
