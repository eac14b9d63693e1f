import {
  createBox,
  createJoint,
  createMaterial,
  createSphere,
  type Material,
  type Mesh,
  type Rig,
} from 'rigstage';

export function solid(mesh: Mesh = createBox(), material: Partial<Material> = {}): Rig {
  const parts = [{ joint: 0, mesh, material: createMaterial(material) }];
  return { name: 'Solid', joints: [createJoint('Root', -1)], parts, clips: [] };
}

export const ball = (triangles: number): Rig =>
  solid(createSphere({ segments: Math.round(Math.sqrt(triangles)) }));

/** A ball whose every vertex is moved by four morph targets. */
export function morphing(): Rig {
  const mesh = createSphere({ segments: 12 });
  const targets = [1, 2, 3, 4].map((n) => ({
    positions: mesh.positions.map((value) => Math.sin(n + value) / 9),
  }));
  const [times, values] = [Float32Array.of(0, 1), Float32Array.of(0, 1, 0.5, 1, 1, 0, 1, 0.5)];
  const tracks = [{ joint: 0, property: 'weights', interpolation: 'linear', times, values } as const];
  return {
    ...solid({ ...mesh, targets }),
    joints: [createJoint('Root', -1, { weights: [0, 0, 0, 0] })],
    clips: [{ name: 'Morph', duration: 1, tracks }],
  };
}

/** A chain of boxes, each joint of which slides through a hundred keys. */
export function chain(length: number): Rig {
  const { parts } = solid();
  const joints = Array.from({ length }, (_, joint) => createJoint(`Link ${joint}`, joint - 1));
  const times = Float32Array.from({ length: 100 }, (_, key) => key);
  const tracks = joints.map((_, joint) => {
    const values = Float32Array.from({ length: 300 }, (_, i) => Math.sin(i + joint));
    return { joint, property: 'translation', interpolation: 'linear', times, values } as const;
  });
  return {
    name: 'Chain',
    joints,
    parts: joints.map((_, joint) => ({ ...parts[0], joint })),
    clips: [{ name: 'Slide', duration: 99, tracks }],
  };
}

export const several = <Item>(length: number, make: (index: number) => Item): Item[] =>
  Array.from({ length }, (_, index) => make(index));
