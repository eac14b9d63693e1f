// Each argument of each public call, and each field in it, is spoiled in turn.
import { expect, test } from 'vitest';
import { RigstageError } from '../../src/index.ts';
import { expectRefused } from './refusal.ts';
import { figure, gauge } from './rigs.ts';
import { withStage } from './stages.ts';

const POINT = [1, 2, 3];
const RANGE = { first: 0, count: 1 };
const FILE = new File(['v 0 0 0'], 'point.obj');
const LOAD = { signal: new AbortController().signal, onProgress() {}, poses: {} };
const ARRAYS = {
  positions: POINT,
  rotations: [0, 0, 0, 1],
  eulers: POINT,
  headings: [1],
  scales: POINT,
  tints: POINT,
  speeds: [1],
  clips: [0],
  timeOffsets: [1],
  times: [1],
};
const CHANGES = {
  position: POINT,
  rotation: [0, 0, 0, 1],
  euler: POINT,
  heading: 1,
  scale: 1,
  tint: 'red',
  visible: true,
  speed: 1,
  clip: 'a',
  timeOffset: 1,
  time: 1,
};
const LIGHTS = [
  { type: 'directional', direction: POINT, color: 'red', intensity: 1 },
  { type: 'point', position: POINT, range: 1 },
];

/** Right arguments for every method. */
const callsFor = (model) => ({
  stage: {
    setBackend: ['webgl2'],
    load: [FILE, LOAD],
    addModel: [new Given(figure())],
    addCrowd: [model, { count: 1, clip: 'a', loop: true, rootMotion: 'move', ...ARRAYS }],
    setCamera: [
      { projection: 'perspective', eye: POINT, target: [0, 0, 0], fov: 40, height: 1, near: 1, far: 9 },
    ],
    project: [POINT],
    ray: [1, 1],
    pick: [1, 1, { crowds: [] }],
    pickRectangle: [[0, 0, 1, 1], { crowds: [] }],
    setLights: [{ ambient: 'red', lights: LIGHTS }],
    setShadows: [true],
    setBackground: ['red'],
    setFog: [{ near: 1, far: 2, color: 'red' }],
    setFloor: [{ height: 1, grid: 1, color: 'red' }],
    seek: [1],
    snapshot: [{ width: 1, height: 1, time: 1 }],
    profile: [1],
    on: ['error', () => {}],
    ...Object.fromEntries(['frame', 'play', 'pause', 'settled', 'stats'].map((name) => [name, []])),
  },
  crowd: {
    play: ['a', { fade: 1, loop: false, time: 1, oneShot: true, from: 0, additive: true, ...RANGE }],
    setCount: [1],
    set: [ARRAYS, 0],
    setMember: [0, CHANGES],
    setAll: [CHANGES, RANGE],
    glide: [POINT, { seconds: 1, face: true, first: 0 }],
    follow: [
      POINT,
      { speed: 1, radius: 1, loop: true, face: true, offsets: [1], distances: [1], members: [0] },
    ],
    setGround: [{ heights: [1, 2, 3, 4], columns: 2, min: [0, 0], max: [1, 1] }],
    blend: [['a'], { value: 1, thresholds: [0], fade: 1, ...RANGE }],
    onMarker: ['a', [0.5], () => {}],
    addMember: [CHANGES],
    removeMember: [0],
    readPositions: [RANGE],
    readPose: [0],
    attach: [model, 0, { translation: POINT, rotation: [0, 0, 0, 1], scale: POINT }],
    on: ['end', () => {}],
  },
  model: {
    update: [new Given(figure())],
    setMaterial: [{ color: [1, 0, 0], opacity: 1, alpha: 'mask', unlit: true }, 0],
    loadClips: [FILE, LOAD],
  },
});

/** An argument that is spoiled only as a whole. tests/rig has those for a rig's fields. */
class Given {
  constructor(value) {
    Object.assign(this, value);
  }
}

/** Copies of `value` with one wrong thing in each, and the path to it. */
function* spoiled(value, path) {
  if (path.length > 0) for (const junk of [Number.NaN, -Infinity, 'no such thing', 7n]) yield [junk, path];
  if (!Array.isArray(value) && value?.constructor !== Object) return;
  if (path.length > 0 && Array.isArray(value) && value.length >= 3) yield [value.slice(1), path];
  if (!Array.isArray(value)) yield [{ ...value, misspelt: 1 }, [...path, 'misspelt']];
  for (const [key, item] of Object.entries(value)) {
    for (const [wrong, place] of spoiled(item, [...path, key]))
      yield [Array.isArray(value) ? value.with(Number(key), wrong) : { ...value, [key]: wrong }, place];
  }
}

test('every call refuses wrong arguments by name and changes nothing, then refuses all once disposed of', () =>
  withStage({ backend: 'webgl2', size: [16, 16] }, async (view) => {
    const { stage } = view;
    const crowd = await view.add(gauge(), { count: 2 });
    const owners = { stage, crowd, model: crowd.model };
    const calls = Object.entries(callsFor(crowd.model)).flatMap(([owner, methods]) =>
      Object.entries(methods).map(([name, args]) => ({ owner, name, args })),
    );
    const state = async () => [
      await stage.snapshot(),
      await crowd.readPose(0),
      stage.camera,
      crowd.count,
      crowd.model.toRig(),
      (await stage.stats()).time,
    ];
    const before = await state();

    const mistakes = [];
    for (const { owner, name, args } of calls) {
      for (const [wrong, path] of spoiled(args, [])) {
        // Any words are a URL.
        if (wrong[0] === 'no such thing' && args[0] === FILE) continue;
        const error = await (async () => owners[owner][name](...wrong))().catch((thrown) => thrown);
        const field = path.findLast((key) => Number.isNaN(Number(key)));
        const isNamed =
          error instanceof RigstageError &&
          /^invalid-(argument|rig)$/.test(error.code) &&
          error.message.includes(field ?? 'must be');
        if (!isNamed) mistakes.push(`${owner}.${name}, at ${path.join('.')}: ${error}`);
      }
    }
    expect(mistakes).toEqual([]);
    expect(await state()).toEqual(before);

    const other = await view.add(gauge());
    other.model.dispose();
    for (const { owner, name, args } of calls.filter(({ owner }) => owner !== 'stage'))
      await expectRefused(
        () => (owner === 'crowd' ? other : other.model)[name](...args),
        'disposed',
        /removed|disposed/,
      );
    stage.dispose();
    for (const { owner, name, args } of calls)
      await expectRefused(() => owners[owner][name](...args), 'disposed', /stage has been disposed/);
    expect([crowd.count, crowd.model.toRig()]).toEqual([2, before[4]]);
  }));
