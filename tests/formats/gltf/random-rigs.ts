// Rigs as loose as `checkRig` allows: repeated names, several roots, keys that repeat or lie outside the clip.
import fc from 'fast-check';
import { createMaterial } from '../../../src/rig/material.ts';
import { createJoint } from '../../../src/rig/rig.ts';

export const PIXEL = new Uint8Array(
  Buffer.from(
    'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==',
    'base64',
  ),
);

function buildRig(random) {
  const between = (low, high) => low + random() * (high - low);
  const below = (count) => Math.floor(random() * count);
  const pick = (...choices) => choices[below(choices.length)];
  const list = (length, make) => Array.from({ length }, (_, i) => make(i));
  const numbers = (length, low = -1, high = 1) => list(length, () => between(low, high));
  const floats = (...range) => new Float32Array(numbers(...range));
  const unit = () => {
    const q = numbers(4);
    return q.map((value) => value / Math.hypot(...q));
  };

  const joints = list(1 + below(5), (i) =>
    createJoint(pick('', 'arm', 'arm', 'leg.L', '手'), below(i + 1) - 1, {
      translation: numbers(3),
      rotation: pick(unit(), numbers(4)),
      scale: numbers(3, 0.5, 1.2),
      ...pick({}, { weights: numbers(2) }),
    }),
  );
  const texture = () => {
    const [turn, u, v] = numbers(3, -3, 3);
    const [cos, sin] = [Math.cos(turn), Math.sin(turn)];
    return {
      picture: { name: 'pixel.png', bytes: PIXEL },
      uvSet: below(2),
      wrap: list(2, () => pick('repeat', 'mirror', 'clamp')),
      magnify: pick('linear', 'nearest'),
      ...pick({}, { minify: 'nearest', mipmaps: pick('linear', 'nearest', 'none') }),
      ...pick({}, { transform: [cos * u, -sin * u, sin * v, cos * v, ...numbers(2)] }),
    };
  };
  const material = () => {
    const alpha = pick('opaque', 'mask', 'blend');
    const lit = {
      specular: pick([0, 0, 0], numbers(3, 0, 1)),
      shininess: between(1, 2000),
      ...pick({}, { transmission: between(0.1, 1) }),
      ...pick({}, { emissive: numbers(3, 0.1, 1.5), ...pick({}, { emissiveTexture: texture() }) }),
    };
    return createMaterial({
      color: numbers(3, 0, 1),
      opacity: random(),
      alpha,
      twoSided: pick(true, false),
      ...(alpha === 'mask' && { cutoff: random() }),
      ...pick({}, { texture: texture() }),
      ...pick(lit, lit, { unlit: true }),
    });
  };
  const part = () => {
    const joint = below(joints.length);
    const vertices = 3 * (1 + below(3));
    const offsets = () => floats(3 * vertices);
    const bound = list(1 + below(4), () => below(joints.length));
    const bind = () => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, ...numbers(3), 1];
    const skin = pick(undefined, { joints: bound, inverseBinds: new Float32Array(bound.flatMap(bind)) });
    const shares = () => pick([1, 0, 0, 0], [0, 0.3, 0.3, 0.4], [0.1, 0.2, 0.3, 0.405]);
    const influences = {
      joints: new Uint16Array(list(4 * vertices, () => below(bound.length))),
      weights: new Float32Array(list(vertices, shares).flat()),
    };
    const target = () =>
      pick({}, { positions: offsets() }, { normals: offsets() }, { positions: offsets().fill(0, 1) });
    const mesh = {
      positions: offsets(),
      uvs: list(2, () => floats(2 * vertices)),
      ...pick({}, { indices: new Uint32Array(list(6, (i) => (2 * i) % vertices)) }),
      ...pick({}, { normals: offsets().fill(0, 0, 3) }),
      ...pick({}, { colors: floats(4 * vertices, 0, 1) }),
      ...((skin || pick(true, false)) && { influences }),
      ...(joints[joint].weights && pick({}, { targets: list(2, target) })),
    };
    return { joint, mesh, material: material(), ...(skin && { skin }) };
  };
  const track = (joint, property) => {
    const interpolation = pick('step', 'linear', 'cubic');
    const times = new Float32Array(list(1 + below(4), () => (below(10) - 1) / 4)).sort();
    const value = {
      translation: () => numbers(3),
      scale: () => numbers(3, 0.5, 1.2),
      weights: () => numbers(2),
      rotation: () => unit().map((each) => each * pick(1, 1, 1, 1, 1, 1.1)),
      angle: () => numbers(1, -500, 500),
    }[property];
    const slope = () => value().map((each) => 0.3 * each);
    const key = () => (interpolation === 'cubic' ? [...slope(), ...value(), ...slope()] : value());
    const values = new Float32Array(list(times.length, key).flat());
    return {
      joint,
      property,
      interpolation,
      times,
      values,
      ...(property === 'angle' && { axis: numbers(3) }),
    };
  };
  const tracksOf = ({ weights }, joint) =>
    ['angle', 'translation', 'rotation', 'scale', 'angle', ...(weights ? ['weights'] : [])]
      .filter(() => random() < 0.35)
      .map((property) => track(joint, property));
  const clip = () => ({
    name: pick('', 'Walk', 'Run'),
    duration: pick(0, 1.6, 2, 2.5),
    tracks: joints.flatMap(tracksOf),
  });
  return { name: 'Random', joints, parts: list(below(5), part), clips: list(below(3), clip) };
}

export const randomRigs = fc
  .noShrink(fc.noBias(fc.infiniteStream(fc.noBias(fc.nat(2 ** 30 - 1)))))
  .map((stream) => buildRig(() => stream.next().value / 2 ** 30));
