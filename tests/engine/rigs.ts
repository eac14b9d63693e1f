import { createJoint, createMaterial } from '../../src/index.ts';

export const floats = (...values) => new Float32Array(values.flat(Infinity));
export const forCorners = (value) => floats(value, value, value, value);

export function track(property, times, values, more = {}) {
  return {
    joint: 0,
    property,
    interpolation: 'linear',
    times: floats(times),
    values: floats(values),
    ...more,
  };
}

export function clip(duration, tracks, name = '') {
  return { name, duration, tracks };
}

/** A quaternion for a turn about Z. */
export function aboutZ(degrees) {
  return [0, 0, Math.sin((degrees * Math.PI) / 360), Math.cos((degrees * Math.PI) / 360)];
}

/** A square around the origin that faces +Z, with a picture upright on it. Corners run from the bottom left. */
export function square(side = 2, more = {}) {
  return {
    positions: floats([-1, -1, 0], [1, -1, 0], [1, 1, 0], [-1, 1, 0]).map((value) => (value * side) / 2),
    indices: Uint32Array.of(0, 1, 2, 0, 2, 3),
    normals: forCorners([0, 0, 1]),
    uvs: [floats([0, 1], [1, 1], [1, 0], [0, 0])],
    ...more,
  };
}

/** One mesh, on the first joint. */
export function figure({
  mesh = square(),
  material = { unlit: true },
  rest = {},
  joints = [createJoint('root', -1, rest)],
  clips = [],
} = {}) {
  return { name: 'figure', joints, parts: [{ joint: 0, mesh, material: createMaterial(material) }], clips };
}

/** Each joint is the child of the one before. */
export function chain(length, rest) {
  return Array.from({ length }, (_, joint) => createJoint(`link ${joint}`, joint - 1, rest));
}

/** Its x tells what plays: the time in `ramp`, and 10, 20, 30 and 40 in `a` to `d`. */
export function gauge() {
  const held = (name, index) => clip(1, [track('translation', [0], [10 * (index + 1), 0, 0])], name);
  const ramp = clip(4, [track('translation', [0, 4], [0, 0, 0, 4, 0, 0])], 'ramp');
  return figure({ clips: [ramp, ...['a', 'b', 'c', 'd'].map(held)] });
}

/** A mesh of `cells` by `cells` quads. `at(u, v)` gives a position and a normal, for u and v from 0 to 1. */
function sheet(cells, at) {
  const uvs = Array.from({ length: (cells + 1) ** 2 }, (_, i) =>
    [i % (cells + 1), Math.floor(i / (cells + 1))].map((step) => step / cells),
  );
  const indices = Array.from({ length: cells ** 2 }, (_, cell) =>
    [0, 1, cells + 2, 0, cells + 2, cells + 1].map((step) => cell + Math.floor(cell / cells) + step),
  );
  const [positions, normals] = [0, 1].map((which) => floats(uvs.map((uv) => at(...uv)[which])));
  return { positions, normals, uvs: [floats(uvs)], indices: Uint32Array.from(indices.flat()) };
}

/** Like `square`, in triangles of a few pixels. */
export const fineSquare = () =>
  sheet(20, (u, v) => [
    [2 * u - 1, 2 * v - 1, 0],
    [0, 0, 1],
  ]);

/** One unit across. Less than a whole turn leaves it open towards +Z. */
export const ball = (turns = 1) =>
  sheet(10, (u, v) => {
    const [around, up] = [Math.PI * (1 + turns * (2 * u - 1)), Math.PI * (v - 0.5)];
    const normal = [Math.sin(around) * Math.cos(up), Math.sin(up), Math.cos(around) * Math.cos(up)];
    return [normal.map((value) => value / 2), normal];
  });
