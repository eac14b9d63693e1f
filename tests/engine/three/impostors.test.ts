// Small members in a three.js scene, held to the converged picture of the same crowd at full detail.

import * as THREE from 'three';
import { afterAll, afterEach, expect, test } from 'vitest';
import { boxFilter } from '../../../bench/picture/picture.ts';
import { createCrowdMesh } from '../../../src/three/index.ts';
import { slow } from '../../slow.ts';
import { expectPasses } from '../likeness.ts';

const [SIZE, SIDE] = [128, 20];
const COUNT = SIDE ** 2;
const renderer = new THREE.WebGLRenderer({ antialias: true, alpha: true });
const camera = new THREE.PerspectiveCamera(20);
const each = (values) => Array.from({ length: COUNT }, (_, member) => values(member)).flat();
const crowds = [];
afterEach(() => {
  for (const crowd of crowds.splice(0)) crowd.dispose();
  expect(renderer.getContext().getError()).toBe(0);
});
afterAll(() => renderer.dispose());

/** A body that sways, with a hat of metal and a lamp. */
function snowman() {
  const ball = (name, radius, y, x, parameters) => {
    const material = new THREE.MeshStandardMaterial({ name, ...parameters });
    return Object.assign(
      new THREE.Mesh(new THREE.SphereGeometry(radius, 12, 8).translate(x, y, 0), material),
      { name },
    );
  };
  const scene = new THREE.Group().add(
    ball('Body', 0.5, 0.5, 0, { color: 'tomato' }),
    ball('Hat', 0.3, 1.2, 0, { color: 'gold', metalness: 1, roughness: 0.7 }),
    ball('Lamp', 0.2, 0.8, 0.6, { color: 'black', emissive: 'cyan' }),
  );
  const sway = new THREE.NumberKeyframeTrack('.rotation[z]', [0, 0.5, 1], [-0.2, 0.2, -0.2]);
  return { scene, animations: [new THREE.AnimationClip('Sway', 1, [sway])] };
}

function pictureOf(crowd, factor = 1) {
  const sun = new THREE.DirectionalLight('white', 2);
  sun.position.set(-1, 2, 1);
  renderer.setSize(factor * SIZE, factor * SIZE);
  renderer.render(new THREE.Scene().add(crowd, sun, new THREE.AmbientLight('white', 1)), camera);
  const context = new OffscreenCanvas(factor * SIZE, factor * SIZE).getContext('2d', {
    willReadFrequently: true,
  });
  context.drawImage(renderer.domElement, 0, 0);
  return context.getImageData(0, 0, factor * SIZE, factor * SIZE);
}

/** The same members with impostors and at full detail. */
async function addBoth(source, more) {
  const options = {
    positions: each((i) => [1.83 * ((i % SIDE) - SIDE / 2), 0, 1.91 * (Math.floor(i / SIDE) - SIDE / 2)]),
    timeOffsets: each((i) => (i * 0.618) % 1),
    ...more,
  };
  for (const detail of ['auto', 'full'])
    crowds.push(await createCrowdMesh(renderer, source, { ...options, detail }));
  for (const crowd of crowds) crowd.rotation.y = 0.4;
}

/** Gives the triangles of the picture with impostors. */
async function expectSameCrowd(distance) {
  const [auto, full] = crowds;
  camera.position.set(0, 0.6 * distance, 0.8 * distance);
  camera.lookAt(0, 0, 0);
  const baseline = { reference: boxFilter(pictureOf(full, 4), 4), plain: boxFilter(pictureOf(full), 1) };
  pictureOf(auto);
  await auto.settled();
  expectPasses(pictureOf(auto), baseline);
  return renderer.info.render.triangles;
}

test('they are two triangles each, lit by the scene, and follow a change of material', async () => {
  const source = snowman();
  await addBoth(source, { tints: each((i) => [1, i % 2, 1]) });
  for (const distance of [50, 130]) expect(await expectSameCrowd(distance)).toBeLessThanOrEqual(2 * COUNT);
  source.scene.children[0].material.color.set('royalblue');
  expect(await expectSameCrowd(130)).toBeLessThanOrEqual(2 * COUNT);
  // A shader of the user's own may do anything, so no picture can stand in for it.
  source.scene.children[0].material.onBeforeCompile = () => {};
  crowds[0].update(0);
  pictureOf(crowds[0]);
  expect(renderer.info.render.triangles).toBeGreaterThan(50 * COUNT);
});

test('they keep their own colours and parts', slow(), async () => {
  await addBoth(snowman(), {
    colors: { Body: each((i) => [i % 2, 0.5, (i % 3) / 2]) },
    parts: { Hat: each((i) => i % 4 < 2) },
  });
  expect(await expectSameCrowd(80)).toBeLessThanOrEqual(2 * COUNT);
});
