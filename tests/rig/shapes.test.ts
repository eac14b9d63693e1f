import { Triangle, Vector2, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { ArrayChecker } from '../../src/rig/check/check-arrays.ts';
import { checkMesh } from '../../src/rig/check/check-mesh.ts';
import { createBox, createCylinder, createQuad, createSphere } from '../../src/rig/shapes.ts';

const { PI } = Math;
const segments = 96;

test.each([
  ['quad', createQuad({ width: 2, height: 3 }), 6, 0, [-1, -1.5, 0, 1, 1.5, 0]],
  ['box', createBox({ height: 2, depth: 3, center: [0, -1, 0] }), 22, 6, [-0.5, -2, -1.5, 0.5, 0, 1.5]],
  ['sphere', createSphere({ radius: 1, segments }), 4 * PI, (4 * PI) / 3, [-1, -1, -1, 1, 1, 1]],
  ['cylinder', createCylinder({ height: 2, segments }), 2.5 * PI, PI / 2, [-0.5, -1, -0.5, 0.5, 1, 0.5]],
  [
    'cone',
    createCylinder({ radius: 3, topRadius: 0, height: 4, segments }),
    24 * PI,
    12 * PI,
    [-3, -2, -3, 3, 2, 3],
  ],
])('a %s has its size, faces outwards and shows a picture unmirrored', (_, mesh, area, volume, bounds) => {
  checkMesh(mesh, 'mesh', new ArrayChecker());
  const sums = { area: 0, volume: 0, worstNormal: 0, mirrored: 0 };
  for (let at = 0; at < mesh.indices.length; at += 3) {
    const corners = [...mesh.indices.subarray(at, at + 3)];
    const face = new Triangle(...corners.map((i) => new Vector3().fromArray(mesh.positions, 3 * i)));
    const normal = face.getNormal(new Vector3());
    sums.area += face.getArea();
    sums.volume += (face.getArea() * normal.dot(face.a)) / 3;
    for (const i of corners) {
      sums.worstNormal = Math.max(
        sums.worstNormal,
        normal.distanceTo(new Vector3().fromArray(mesh.normals, 3 * i)),
      );
    }
    // With v pointing down, a face that is counter-clockwise on the shape is clockwise in uv.
    const [a, b, c] = corners.map((i) => new Vector2().fromArray(mesh.uvs[0], 2 * i));
    if (b.sub(a).cross(c.sub(a)) >= 0) sums.mirrored++;
  }
  expect(Math.abs(sums.area - area)).toBeLessThan(0.003 * area);
  expect(Math.abs(sums.volume - volume)).toBeLessThanOrEqual(0.003 * volume);
  expect(sums.worstNormal).toBeLessThan(0.06);
  expect(sums.mirrored).toBe(0);
  const along = (axis) => mesh.positions.filter((_, i) => i % 3 === axis);
  const found = [Math.min, Math.max].flatMap((pick) => [0, 1, 2].map((axis) => pick(...along(axis))));
  expect(found).toEqual(bounds.map((bound) => expect.closeTo(bound, 5)));
});

test("a picture's top left is a quad's", () => {
  const { positions, uvs } = createQuad();
  expect([...positions.subarray(0, 3), ...uvs[0].subarray(0, 2)]).toEqual([-0.5, 0.5, 0, 0, 0]);
});

test.each([
  [() => createBox({ width: -1 }), /createBox: width must be a number above 0/],
  [() => createBox(2), /options must be an object/],
  [() => createSphere({ segments: 2.5 }), /segments must be a whole number from 3/],
  [() => createSphere({ size: 2 }), /"radius", "segments", "center", but is "size"/],
  [() => createCylinder({ center: [0, 1] }), /center must be an array of 3/],
])('a bad argument is named: %#', (call, words) => {
  expect(call).toThrow(
    expect.objectContaining({ code: 'invalid-argument', message: expect.stringMatching(words) }),
  );
});
