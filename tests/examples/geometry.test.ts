import { Box3, Euler, Matrix4, Triangle, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { formRings, SPACING } from '../../examples/crowd/rings.ts';
import { createTeapot } from '../../examples/teapot/mesh.ts';
import { multiply, rotate, scale, translate } from '../../examples/teapot/transforms.ts';

const near = (values) => values.map((value) => expect.closeTo(value, 4));
const at = (array, index) => new Vector3().fromArray(array, 3 * index);

test('the teapot is 1.575 tall and centred, and its winding agrees with its outward normals', () => {
  const { positions, normals, indices } = createTeapot();
  const { min, max } = new Box3().setFromArray(positions);
  expect([...min, ...max]).toEqual(near([-1.607, -0.7875, -1, 1.607, 0.7875, 1]));
  const front = positions.findIndex((value, i) => i % 3 === 2 && value === 1);
  expect(normals[front]).toBeGreaterThan(0.99);
  for (let i = 0; i < indices.length; i += 3) {
    const corners = [...indices.subarray(i, i + 3)];
    const face = new Triangle(...corners.map((corner) => at(positions, corner))).getNormal(new Vector3());
    const smooth = corners.reduce((sum, corner) => sum.add(at(normals, corner)), new Vector3());
    expect(face.dot(smooth)).toBeGreaterThan(0);
  }
});

test("the rotation is three.js's", () => {
  const euler = new Euler(...[30, -70, 125].map((degrees) => (degrees * Math.PI) / 180));
  const { elements } = new Matrix4().makeRotationFromEuler(euler).transpose();
  expect(rotate([30, -70, 125]).matrix.flat()).toEqual(near(elements));
});

test('a scale on the left scales the translation too', () => {
  const [move, grow] = [translate([1, 2, 3]).matrix, scale([2, 3, 4]).matrix];
  expect(multiply(move, grow).flat()).toEqual([2, 0, 0, 1, 0, 3, 0, 2, 0, 0, 4, 3, 0, 0, 0, 1]);
  expect(multiply(grow, move).flat()).toEqual([2, 0, 0, 2, 0, 3, 0, 6, 0, 0, 4, 12, 0, 0, 0, 1]);
});

test('rings put the leader in the middle, and nobody too close to another', () => {
  const positions = Float32Array.from({ length: 150 }, (_, i) => (i % 3 === 1 ? 0 : 9 * Math.sin(i)));
  const goals = formRings(positions, [5, 1, -2], 17);
  expect([...at(goals, 17)]).toEqual([5, 0, -2]);
  for (let a = 0; a < 50; a++) {
    for (let b = 0; b < a; b++) expect(at(goals, a).distanceTo(at(goals, b))).toBeGreaterThan(0.99 * SPACING);
  }
});
