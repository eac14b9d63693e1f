import { expect, test, vi } from 'vitest';
import { CrowdState } from '../../src/engine/members/crowd-state.ts';
import { packModel } from '../../src/engine/pack/pack-model.ts';
import { RenderScene } from '../../src/render/render-scene.ts';
import { figure, floats } from '../engine/rigs.ts';

const model = packModel(figure());
const FAR = [0, 0, -1e6];
const HOME = [3, 0, 0];
const LAST = 2;
const crowdAt = (...places) =>
  new CrowdState(model, { count: places.length, clip: -1, loop: true, positions: floats(places) }, 0);

/** Three squares, 2 across, seen from 5 away. */
function createScene(camera = { eye: [0, 0, 5], target: [0, 0, 0] }) {
  const scene = new RenderScene();
  scene.clock.pause();
  scene.clock.seek(0);
  const crowd = crowdAt([-3, 0, 0], [0, 0, 0], HOME);
  scene.addCrowd(0, crowd);
  scene.viewpoint.set(camera);
  const look = (time = scene.clock.read()) => {
    scene.clock.seek(time);
    scene.fit();
    const { near, far } = scene.viewpoint.camera;
    return { near, far, shown: scene.bounds.shown, conservative: scene.bounds.conservative };
  };
  const set = (field, values, first = LAST) => {
    crowd.set(field, { first, count: 1, values: floats(values), stride: values.length }, scene.clock.read());
    scene.edited();
    return look();
  };
  const glide = (goal) => {
    crowd.glide(floats(goal), { first: LAST, seconds: 2, speed: Infinity, face: false }, scene.clock.read());
    scene.edited();
  };
  return { scene, crowd, look, set, glide, usual: look() };
}

test('a far member leaves the near plane before the near ones, and the far plane behind itself', () => {
  const { near, far } = createScene().set('positions', FAR);
  expect(near).toBeLessThan(5);
  expect(far).toBeGreaterThan(1e6);
});

test('without perspective, a far member leaves steps of depth under a thousandth of a figure', () => {
  const { far } = createScene({ projection: 'orthographic', height: 2, eye: [0, 0, 5] }).set(
    'positions',
    FAR,
  );
  expect(far / 2 ** 24).toBeLessThanOrEqual(2 / 1000);
});

test('all is as it was once the member has come back, at once or step by step', () => {
  const { set, usual } = createScene();
  set('positions', FAR);
  expect(set('positions', HOME)).toEqual(usual);
  for (let z = -1e6; z < -1; z *= 0.99)
    expect(set('positions', [3, 0, z]).shown.min[2]).toBeGreaterThan(1.2 * z - 1);
});

test('or has its own size again', () => {
  const { set, usual } = createScene();
  expect(set('scales', [1e6, 1e6, 1e6]).far).toBeGreaterThan(1e6);
  expect(set('scales', [1, 1, 1])).toEqual(usual);
});

test('a hidden member counts for framing, but not for clipping and shadows', () => {
  const { scene, set, usual } = createScene();
  set('positions', FAR);
  expect(set('visible', [0])).toMatchObject({
    near: usual.near,
    far: usual.far,
    shown: { min: [-4, -1, 0] },
  });
  expect(set('positions', [0, 0, -2e6]).far).toBe(usual.far);
  expect(scene.bounds.framed.min[2]).toBe(-2e6);
  expect(set('visible', [1]).far).toBeGreaterThan(2e6);
});

test('with every member hidden, the planes are still numbers', () => {
  const { set, look } = createScene();
  for (const member of [0, 1, 2]) set('visible', [0], member);
  expect(look()).toMatchObject({ near: 4, far: 8 });
});

test('a glide counts until it has ended, and again when the clock goes back', () => {
  const { scene, set, look, glide, usual } = createScene();
  set('positions', FAR);
  glide(HOME);
  expect(look(1).far).toBeGreaterThan(5e5);
  expect(look(2)).toEqual(usual);
  expect(scene.bounds.framed).toMatchObject(usual.shown);
  expect(look(0).far).toBeGreaterThan(1e6);
});

test('removed members and crowds do not count', () => {
  const { scene, crowd, set, look, usual } = createScene();
  scene.addCrowd(1, crowdAt(FAR));
  expect(look().far).toBeGreaterThan(1e6);
  scene.crowds.delete(1);
  scene.crowdsChanged();
  expect(look()).toEqual(usual);
  set('positions', FAR);
  crowd.setCount(2);
  scene.crowdsChanged();
  expect(look()).toMatchObject({ near: usual.near, far: usual.far });
});

test('moving an inner member does not have the crowd measured again', () => {
  const { crowd, set } = createScene();
  const measuring = vi.spyOn(crowd.extent, 'includePlaces');
  for (const x of [-2, 2, 0]) set('positions', [x, 0, 0], 1);
  expect(measuring).not.toHaveBeenCalled();
});
