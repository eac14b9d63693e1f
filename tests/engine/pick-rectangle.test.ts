import {
  Box2,
  Euler,
  Matrix4,
  OrthographicCamera,
  PerspectiveCamera,
  Quaternion,
  Vector2,
  Vector3,
} from 'three';
import { seededRandom } from 'three/src/math/MathUtils.js';
import { expect, test } from 'vitest';
import { createBox } from '../../src/index.ts';
import { expectRefused } from './refusal.ts';
import { figure } from './rigs.ts';
import { useStage } from './stages.ts';

// Picking runs on the CPU, so one back end stands for both.
const view = useStage({ backend: 'webgl2' });
const WHOLE_VIEW = [0, 0, 64, 64];

test.each([
  ['perspective', new PerspectiveCamera(40, 2, 1, 100)],
  ['orthographic', new OrthographicCamera(-20, 20, 10, -10, 1, 100)],
])('a rectangle takes the members whose boxes three.js projects into it: %s', async (projection, camera) => {
  const [count, eye] = [400, [9, 14, 30]];
  seededRandom(7);
  const [positions, eulers, scales] = [10, 180, 1.5].map((most) =>
    Array.from({ length: 3 * count }, () => most * (2 * seededRandom() - 1)),
  );
  const mesh = createBox({ width: 0.4, height: 2, depth: 0.7, center: [0.5, 1, 0] });
  view.resize(128, 64);
  view.stage.setCamera({ projection, eye, target: [0, 0, 0], fov: 40, height: 20 });
  const crowd = await view.add(figure({ mesh }), { positions, eulers, scales });
  camera.position.fromArray(eye);
  camera.lookAt(0, 0, 0);
  camera.updateMatrixWorld();

  const rectangle = new Box2(new Vector2(50, 10), new Vector2(85, 36));
  const expected = [...Array(count).keys()].filter((member) => {
    const [position, angles, scale] = [positions, eulers, scales].map((all) =>
      new Vector3().fromArray(all, 3 * member),
    );
    const turn = new Quaternion().setFromEuler(
      new Euler().setFromVector3(angles.multiplyScalar(Math.PI / 180)),
    );
    const matrix = new Matrix4().compose(position, turn, scale);
    const bounds = new Box2();
    for (let at = 0; at < mesh.positions.length; at += 3) {
      const { x, y } = new Vector3().fromArray(mesh.positions, at).applyMatrix4(matrix).project(camera);
      bounds.expandByPoint(new Vector2(64 + 64 * x, 32 - 32 * y));
    }
    return bounds.intersectsBox(rectangle);
  });
  expect(expected.length).toBeGreaterThan(50);
  for (const corners of [
    [50, 10, 85, 36],
    [85, 10, 50, 36],
    [85, 36, 50, 10],
  ])
    expect([...(await view.stage.pickRectangle(corners)).get(crowd)]).toEqual(expected);
});

test('a rectangle follows glides, and leaves out the hidden and those behind the eye', async () => {
  view.faceOn(8);
  const crowd = await view.add(figure(), { positions: [0, 0, 0, 0, 0, -3, 0, 0, 20, 20, 0, 0, 0, 0, 1] });
  crowd.setMember(4, { visible: false });
  crowd.glide([-20, 0, 0], { seconds: 2, first: 3 });
  const picked = async () => [...(await view.stage.pickRectangle(WHOLE_VIEW)).get(crowd)];
  expect(await picked()).toEqual([0, 1]);
  await view.stage.seek(1);
  expect(await picked()).toEqual([0, 1, 3]);
});

test('both kinds of picking keep to the crowds given', async () => {
  const { stage } = view;
  view.faceOn(8);
  const wall = await view.add(figure(), { positions: [0, 0, 2] });
  const behind = await view.add(figure(), { positions: [0, 0, 0] });
  const aside = await view.add(figure(), { positions: [20, 0, 0] });
  expect((await stage.pick(32, 32)).crowd).toBe(wall);
  expect((await stage.pick(32, 32, { crowds: [aside, behind] })).crowd).toBe(behind);
  expect(await stage.pick(32, 32, { crowds: [] })).toBeNull();

  const counts = async (options) => {
    const picked = await stage.pickRectangle(WHOLE_VIEW, options);
    return [wall, behind, aside].map((crowd) => picked.get(crowd)?.length);
  };
  expect(await counts()).toEqual([1, 1, 0]);
  expect(await counts({ crowds: [aside, behind] })).toEqual([undefined, 1, 0]);

  wall.remove();
  await expectRefused(() => stage.pick(0, 0, { crowds: [aside, wall] }), 'invalid-argument', /crowds\[1\]/);
  await expectRefused(
    () => counts({ crowds: aside }),
    'invalid-argument',
    /pickRectangle: crowds must be an array/,
  );
});
