import fc from 'fast-check';
import { Euler, Matrix4, Vector3 } from 'three';
import { expect, test, vi } from 'vitest';
import { expectNumbers } from '../gltf/tiny-gltf.ts';
import { distanceBetween, placeOf, posedPoints, sizeOf } from './pose.ts';
import { layer, moved, TinyFbx, TRIANGLE } from './tiny-fbx.ts';

vi.setConfig({ testTimeout: 60_000 });

const product = (...matrices) => matrices.reduce((all, matrix) => all.multiply(matrix), new Matrix4());
const inverse = (matrix) => matrix.clone().invert();
const shift = (by = [0, 0, 0]) => new Matrix4().makeTranslation(...by);
const stretch = (by = [1, 1, 1]) => new Matrix4().makeScale(...by);
const turn = (degrees = [0, 0, 0], order = 0) => {
  const axes = [...['XYZ', 'XZY', 'YZX', 'YXZ', 'ZXY', 'ZYX'][order]].reverse().join('');
  return new Matrix4().makeRotationFromEuler(
    new Euler(...degrees.map((angle) => (angle * Math.PI) / 180), axes),
  );
};

/** A chain's last world matrix, by the formula in Autodesk's manual. */
function worldOf(chain) {
  let parent = { world: new Matrix4(), rotation: new Matrix4(), scale: new Matrix4() };
  for (const node of chain) {
    const rotation = product(
      turn(node.PreRotation),
      turn(node.turn, node.RotationOrder),
      inverse(turn(node.PostRotation)),
    );
    const scale = stretch(node.scale);
    const local = product(
      ...[node.at, node.RotationOffset, node.RotationPivot].map(shift),
      rotation,
      inverse(shift(node.RotationPivot)),
      ...[node.ScalingOffset, node.ScalingPivot].map(shift),
      scale,
      inverse(shift(node.ScalingPivot)),
    );
    const inherited = product(inverse(parent.rotation), parent.world.clone().setPosition(0, 0, 0));
    const world = product(
      parent.rotation,
      ...[
        [rotation, inherited, scale],
        [inherited, rotation, scale],
        [rotation, inherited, inverse(parent.scale), scale],
      ][node.InheritType],
    ).setPosition(new Vector3().setFromMatrixPosition(local).applyMatrix4(parent.world));
    parent = { world, rotation: product(parent.rotation, rotation), scale };
  }
  return parent.world;
}

const hundredths = (min, max) => fc.integer({ min: 100 * min, max: 100 * max }).map((value) => value / 100);
const vector = (min, max) => fc.tuple(...Array(3).fill(hundredths(min, max)));
const anyScale = fc.oneof(
  vector(0.5, 2),
  hundredths(0.5, 2).map((size) => [size, size, size]),
  fc.constant([1, 1, 1]),
);
const pose = { at: vector(-3, 3), turn: vector(-180, 180), scale: anyScale };
const anyNode = (inheritance) =>
  fc.record(
    {
      ...pose,
      InheritType: inheritance,
      RotationOrder: fc.nat(5),
      ...Object.fromEntries(
        ['PreRotation', 'PostRotation', 'GeometricRotation'].map((name) => [name, vector(-180, 180)]),
      ),
      ...Object.fromEntries(
        ['RotationOffset', 'RotationPivot', 'ScalingOffset', 'ScalingPivot', 'GeometricTranslation'].map(
          (name) => [name, vector(-2, 2)],
        ),
      ),
      GeometricScaling: vector(0.5, 2),
      end: fc.record(pose),
    },
    { requiredKeys: ['at', 'turn', 'scale', 'InheritType', 'end'] },
  );

const PROPERTIES = { at: 'Lcl Translation', turn: 'Lcl Rotation', scale: 'Lcl Scaling' };

test.each([
  ['as usual', fc.constant(1)],
  ['in the other two ways', fc.constantFrom(0, 2)],
])('any chain whose nodes inherit %s stands and moves by the formula', (_, inheritance) =>
  fc.assert(
    fc.asyncProperty(
      fc.array(anyNode(inheritance), { minLength: 1, maxLength: 4 }),
      fc.nat(30),
      async (chain, frame) => {
        const fbx = new TinyFbx();
        const take = fbx.take('move', 0, 1);
        let parent = 0n;
        for (const [i, { end, ...node }] of chain.entries()) {
          parent = fbx.mesh(`node ${i}`, { ...node, parent });
          for (const [key, property] of Object.entries(PROPERTIES)) {
            const curves = [...'XYZ'].map((axis, i) => [
              axis,
              [
                [0, node[key][i]],
                [1, end[key][i]],
              ],
            ]);
            fbx.animate(take, parent, property, Object.fromEntries(curves));
          }
        }
        const { rig } = await fbx.read();
        for (const [clip, time] of [
          [undefined, 0],
          [rig.clips[0], frame / 30],
        ]) {
          const posed = chain.map((node) => {
            const mixed = Object.keys(PROPERTIES).map((key) => [
              key,
              node[key].map((from, i) => from + time * (node.end[key][i] - from)),
            ]);
            return { ...node, ...Object.fromEntries(mixed) };
          });
          const expected = posed.flatMap((node, i) => {
            const geometric = [
              shift(node.GeometricTranslation),
              turn(node.GeometricRotation),
              stretch(node.GeometricScaling),
            ];
            const matrix = product(worldOf(posed.slice(0, i + 1)), ...geometric);
            return [0, 3, 6].map((at) =>
              new Vector3().fromArray(TRIANGLE.points, at).applyMatrix4(matrix).toArray(),
            );
          });
          const size = Math.hypot(...sizeOf([...expected, [0, 0, 0]]));
          expect(distanceBetween(posedPoints(rig, clip, time), expected) / size).toBeLessThan(
            clip ? 2e-3 : 1e-5,
          );
        }
      },
    ),
    { seed: 1, numRuns: 80 },
  ),
);

test('a node is one joint, at its pivot, and turning it moves nothing else', async () => {
  const fbx = new TinyFbx();
  const pivot = [1, 2, 3];
  const door = fbx.mesh('door', { RotationPivot: pivot, ScalingPivot: pivot, PreRotation: [0, 0, 90] });
  fbx.animate(fbx.take('open', 0, 1), door, 'Lcl Rotation', {
    Y: [
      [0, 0],
      [1, 90],
    ],
  });
  const { rig } = await fbx.read();
  expect(rig.joints).toMatchObject([{ name: 'door', translation: pivot }]);
  expect(rig.clips[0].tracks.map(({ property }) => property)).toEqual(['rotation']);
});

test.each([
  [
    [2, 2, 2],
    ['arm', 'hand'],
  ],
  [
    [2, 1, 1],
    ['arm', '(scale 0)', 'hand'],
  ],
  [
    [0, 0, 0],
    ['arm', '(scale 0)', 'hand'],
  ],
])('a child that does not inherit the scale %j keeps its size and its parent', async (scale, names) => {
  const fbx = new TinyFbx();
  fbx.mesh('hand', { parent: fbx.node('arm', { scale }), at: [1, 0, 0], InheritType: 2 });
  const { rig } = await fbx.read();
  expect([rig.joints.map(({ name }) => name), rig.joints.at(-1).parent]).toEqual([names, 0]);
  expectNumbers(
    posedPoints(rig).flat(),
    TRIANGLE.points.map((value, i) => value + (i % 3 ? 0 : scale[0])),
  );
});

test('a pre-rotation and an order count only while the rotation is active, which the template may deny', async () => {
  const placeFor = async (stated) => {
    const fbx = new TinyFbx();
    fbx.templates.Model = { RotationActive: 0 };
    fbx.node('tip', { parent: fbx.node('root', { PreRotation: [0, 0, 90], ...stated }), at: [1, 0, 0] });
    return placeOf((await fbx.read()).rig, 'tip');
  };
  expectNumbers(await placeFor({}), [1, 0, 0]);
  expectNumbers(await placeFor({ RotationActive: 1 }), [0, 1, 0]);
});

const AXES = [
  [0, 1, 2],
  [0, 2, 1],
  [1, 0, 2],
  [1, 2, 0],
  [2, 0, 1],
  [2, 1, 0],
];
const sign = fc.constantFrom(1, -1);

test('any axes and unit give metres with Y up, with the front of a face outward and no joint scaled', () =>
  fc.assert(
    fc.asyncProperty(
      fc.constantFrom(...AXES),
      fc.tuple(sign, sign, sign),
      fc.constantFrom(0.1, 1, 2.54),
      async (axes, signs, unit) => {
        const stated = ['CoordAxis', 'UpAxis', 'FrontAxis'].flatMap((name, i) => [
          [name, axes[i]],
          [`${name}Sign`, signs[i]],
        ]);
        const fbx = new TinyFbx({ ...Object.fromEntries(stated), UnitScaleFactor: unit });
        const bone = fbx.node('bone', {
          parent: fbx.node('root', { at: [100, 200, 300], turn: [0, 0, 90] }),
          at: [100, 0, 0],
          turn: [90, 0, 0],
        });
        const geometry = fbx.geometry(fbx.node('mesh'), TRIANGLE, layer('Normal', 'AllSame', [0, 0, 1]));
        fbx.skin(geometry, [[bone, { 0: 1, 1: 1, 2: 1 }, moved(0, 0, 50), moved(0, 0, -50)]]);
        const { rig } = await fbx.read();
        const inFile = [
          [150, 300, 300],
          [150, 301, 300],
          [150, 300, 301],
        ];
        const expected = inFile.map((point) => axes.map((axis, i) => (signs[i] * point[axis] * unit) / 100));
        expect(distanceBetween(posedPoints(rig), expected)).toBeLessThan(1e-5);
        expect(rig.joints.flatMap(({ scale }) => scale)).toEqual(Array(9).fill(1));
        const { positions, indices, normals } = rig.parts[0].mesh;
        const [a, b, c] = [...indices].map((vertex) => new Vector3().fromArray(positions, 3 * vertex));
        expectNumbers(b.sub(a).cross(c.sub(a)).normalize().toArray(), [...normals.subarray(0, 3)]);
      },
    ),
    { seed: 2, numRuns: 60 },
  ));

test('a file that states only that Z is up faces as 3ds Max does', async () => {
  const fbx = new TinyFbx({ UpAxis: 2 });
  fbx.node('root', { at: [1, 2, 3] });
  expectNumbers(placeOf((await fbx.read()).rig, 'root'), [1, 3, -2]);
});
