// The things of which the island has many. Each is the model of a crowd.
import { createJoint, type Rig } from 'rigstage';
import { box, cloth, join, loft, paint, place, type Shape, toMesh, toRig } from './shapes.ts';

const [BARK, CANVAS] = [0x74502f, 0xfffaf0];

const trunk = paint(loft(5, [-1, 0.35], [3, 0.2]), BARK);

export function createOak(): Rig {
  const crown = (size: number, hex: number): Shape =>
    paint(
      loft(
        6,
        [-0.8 * size, 0],
        [-0.5 * size, 0.8 * size],
        [0.15 * size, size],
        [0.75 * size, 0.6 * size],
        [size, 0],
      ),
      hex,
      0.6,
    );
  const crowns = [
    place(crown(2.3, 0x62a63c), [0, 4.6, 0], 0, 12),
    place(crown(1.5, 0x7bb845), [1.6, 3.3, 0.7], 40, -20),
  ];
  return toRig('Oak', toMesh(join(trunk, ...crowns)));
}

export function createPine(): Rig {
  const tiers = [0, 1, 2].map((tier) => {
    const [y, radius] = [1.5 + 1.9 * tier, 2.1 - 0.5 * tier];
    return place(
      paint(loft(6, [y + 0.3, 0], [y, radius], [y + 3.6, 0]), 0x3a8a52, 0.8),
      [0, 0, 0],
      30 * tier,
    );
  });
  return toRig('Pine', toMesh(join(trunk, ...tiers)));
}

export function createBoat(): Rig {
  const hull = paint(loft(6, [-0.3, 0.9, 3], [1, 1.5, 4.4], [0.7, 0]), 0xb5532f);
  const sails = join(
    cloth([0, 1.8, 0.5], [1.4, 2, -4], [0, 11, 0.5]),
    cloth([0, 1.4, 4.6], [1, 1.8, 0.8], [0, 9.5, 0.6]),
  );
  return toRig(
    'Boat',
    toMesh(join(hull, paint(sails, CANVAS), place(paint(box(0.2, 11), BARK), [0, 0.5, 0.5]))),
  );
}

export function createWindmill(): Rig {
  const mill = join(
    paint(loft(8, [-2, 3.6], [11, 2.2]), CANVAS, 0.75),
    paint(loft(8, [10.8, 2.7], [15, 0]), 0xd0583a),
  );
  const sail = join(
    paint(box(0.25, 8.5), BARK),
    paint(cloth([0, 1.6, 0], [0, 1.6, 1.7], [0, 8.4, 2.1], [0, 8.4, 0]), CANVAS),
  );
  const sails = join(...[0, 90, 180, 270].map((angle) => place(sail, [0, 0, 0], -90, angle)));
  const { joints, parts } = toRig('Windmill', toMesh(mill));
  const [times, values] = [Float32Array.of(0, 3), Float32Array.of(0, 90)];
  return {
    name: 'Windmill',
    joints: [...joints, createJoint('Hub', 0, { translation: [0, 11, 3.3] })],
    parts: [...parts, { ...parts[0], joint: 1, mesh: toMesh(sails) }],
    clips: [
      {
        name: 'Turn',
        duration: 3,
        tracks: [{ joint: 1, property: 'angle', axis: [0, 0, 1], interpolation: 'linear', times, values }],
      },
    ],
  };
}

export function createCloud(): Rig {
  const puff = (size: number): Shape =>
    loft(7, [0, 0], [0, 0.85 * size], [0.3 * size, size], [0.75 * size, 0.7 * size], [size, 0]);
  const puffs = [
    [0, 0, 22],
    [3, 24, 15],
    [-4, -23, 17],
    [2, -42, 10],
    [-2, 40, 9],
    [16, 4, 13],
  ];
  const shape = join(...puffs.map(([x, z, size]) => place(puff(size), [x, 0, z], 9 * z)));
  return toRig('Cloud', toMesh(shape), { color: [0.6, 0.6, 0.6], emissive: [0.84, 0.86, 0.9] });
}
