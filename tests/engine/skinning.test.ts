// The view is 64 pixels across, and a unit is 4 of them.
import { Matrix4 } from 'three';
import { test } from 'vitest';
import { createJoint, createMaterial } from '../../src/index.ts';
import { expectNear } from './near.ts';
import { outline } from './pixels.ts';
import { aboutZ, floats, forCorners, square } from './rigs.ts';
import { onEachBackend } from './stages.ts';

const at = (x, y, more) => createJoint('', -1, { translation: [x, y, 0], ...more });
const moved = (x, y) => new Matrix4().makeTranslation(x, y, 0).elements;

/** A square, two units wide, that hangs on joint 0 and follows the skin's joints. */
function skinned(joints, inverseBinds, weights, more) {
  const influences = {
    joints: Uint16Array.from(forCorners(weights.map((weight, bind) => (weight > 0 ? bind : 0)))),
    weights: forCorners(weights),
  };
  const skin = { joints, inverseBinds: floats(inverseBinds) };
  return {
    joint: 0,
    mesh: square(2, { influences, ...more }),
    material: createMaterial({ unlit: true }),
    skin,
  };
}

onEachBackend((view) => {
  async function expectCovered(joints, parts, [left, top, right, bottom]) {
    view.faceOn(16);
    await view.add({ name: 'skinned', joints, parts, clips: [] });
    const edges = [left, -top, right, -bottom].map((units) => 32 + 4 * units);
    expectNear(outline(await view.stage.snapshot()), edges, 0);
  }

  test("a vertex is the weighted mean of four joints, and ignores its part's own joint", () =>
    expectCovered(
      [at(50, 50), at(10, 0), at(0, 10), at(-10, 0), at(0, -10)],
      [skinned([1, 2, 3, 4], Array(4).fill(moved(0, 0)), [0.1, 0.4, 0.3, 0.2])],
      [-3, 3, -1, 1],
    ));

  test('morph targets apply first, then the inverse bind, then the joint', () =>
    expectCovered(
      [at(0, 0, { weights: [0.5] }), at(1, 0, { rotation: aboutZ(90) })],
      [skinned([1], [moved(2, 0)], [1, 0, 0, 0], { targets: [{ positions: forCorners([4, 0, 0]) }] })],
      [0, 5, 2, 3],
    ));

  test('two skins may bind one joint differently', () =>
    expectCovered(
      [at(1, 1)],
      [moved(-4, 0), moved(3, 2)].map((inverse) => skinned([0], [inverse], [1, 0, 0, 0])),
      [-4, 4, 5, 0],
    ));
});
