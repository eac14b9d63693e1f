import { describe, expect, test } from 'vitest';
import { createDancer } from '../../src/figures/index.ts';
import { compile } from '../../src/project/compile.ts';
import { createCourseProject } from '../../src/project/course-figure.ts';
import { projectFromRig } from '../../src/project/from-rig.ts';
import { keyCamera } from '../../src/project/keys/camera-keys.ts';
import { setEases, setHandle } from '../../src/project/keys/key-edits.ts';
import { keyValues } from '../../src/project/keys/key-values.ts';
import { outlineMeshesOf } from '../../src/project/outline/outline-meshes.ts';
import { traceSilhouette } from '../../src/project/outline/silhouette.ts';
import { layOutTroupe, troupeTimes, usualGap } from '../../src/project/playback/troupe-layout.ts';
import { fitToPicture, frameTroupe, keyedViewpoint, toCamera } from '../../src/project/playback/viewpoint.ts';
import { figureAt } from '../../src/project/posing/figure-at.ts';
import { floorOf, posedBounds } from '../../src/project/posing/posed-bounds.ts';
import { createClip, createPart, createProject, FORMATIONS } from '../../src/project/project.ts';
import { setBackdropPicture } from '../../src/project/rigging/look-edits.ts';
import { createMaterial } from '../../src/rig/material.ts';
import { createJoint } from '../../src/rig/rig.ts';
import { createBox, createSphere } from '../../src/rig/shapes.ts';
import { projectPoint } from '../../src/view/camera.ts';

const FRONT = { projection: 'orthographic', eye: [0, 0, 5], target: [0, 0, 0], fov: 40, height: 2 };
const troupe = (formation, count, more = {}) => ({ formation, count, stagger: 0.25, spacing: 1, ...more });
const placesOf = ({ positions }) =>
  Array.from({ length: positions.length / 3 }, (_, n) => [...positions.subarray(3 * n, 3 * n + 3)]);
const shape = (mesh, changes = {}) =>
  createProject({
    joints: [createJoint('Shape', -1)],
    parts: [createPart({ joint: 0, mesh, material: createMaterial() })],
    ...changes,
  });

describe('a troupe', () => {
  test.each(FORMATIONS)(
    'in a %s keeps its first member in place and in front, and all a gap apart',
    (formation) => {
      for (const count of [1, 2, 3, 36, 37, 300]) {
        const layout = layOutTroupe(troupe(formation, count, { spacing: 1.5 }), 2);
        const places = placesOf(layout);
        expect([places.length, Math.hypot(...places[0]), layout.headings[0]]).toEqual([count, 0, 0]);
        expect(places.every(([, y, z]) => y === 0 && z <= 0)).toBe(true);
        const gaps = places.flatMap((a, n) =>
          places.slice(0, n).map((b) => Math.hypot(a[0] - b[0], a[2] - b[2])),
        );
        expect(gaps.reduce((a, b) => Math.min(a, b), Infinity)).toBeGreaterThan(2.999);
      }
    },
  );

  test.each(FORMATIONS)('in a %s of 100,000 stays compact', (formation) => {
    const { positions } = layOutTroupe(troupe(formation, 100_000), 1);
    expect(positions.every((value) => Math.abs(value) < 500)).toBe(true);
  });

  test('in a circle of four stands on a square, facing out', () => {
    const layout = layOutTroupe(troupe('circle', 4), Math.SQRT2);
    expect(placesOf(layout).map(([x, , z]) => [Math.round(x) + 0, Math.round(z)])).toEqual([
      [0, 0],
      [1, -1],
      [0, -2],
      [-1, -1],
    ]);
    expect([...layout.headings]).toEqual([0, 90, 180, 270]);
  });

  test('follows its first member round the clip', () => {
    expect([...troupeTimes(troupe('grid', 4), 0.25, 2)]).toEqual([0.25, 0, 1.75, 1.5]);
    expect([...troupeTimes(troupe('grid', 2), 2, 2)]).toEqual([2, 1.75]);
  });

  test('finishes the clip one by one, past its end', () => {
    expect([...troupeTimes(troupe('grid', 4), 2.5, 2)]).toEqual([2.5, 2, 2, 1.75]);
  });
});

describe('a viewpoint', () => {
  test.each([
    [300, 100],
    [100, 100],
    [100, 300],
  ])('shows its square whole at %i by %i', (width, height) => {
    const perspective = { ...FRONT, projection: 'perspective', eye: [0, 0, 1], fov: 90 };
    for (const viewpoint of [FRONT, perspective]) {
      const [x, y] = projectPoint(
        toCamera(fitToPicture(viewpoint, width / height)),
        [1, 1, 0],
        width,
        height,
      );
      expect([x - width / 2, height / 2 - y]).toEqual([expect.closeTo(50), expect.closeTo(50)]);
    }
  });

  test.each([0.5, 2])('frames a whole troupe that walks away, at an aspect of %s', (aspect) => {
    const project = shape(createBox());
    const clip = keyValues(project.joints, project.clips[0], 4, [
      { joint: 0, property: 'translation', value: [9, 0, 0] },
    ]);
    const chosen = troupe('grid', 9);
    const camera = toCamera(
      fitToPicture(frameTroupe(compile({ ...project, clips: [clip] }), chosen, aspect), aspect),
    );
    const shares = placesOf(layOutTroupe(chosen, usualGap({ min: [0, 0, 0], max: [1, 1, 1] })))
      .flatMap(([x, , z]) => [
        [x - 0.5, -0.5, z + 0.5],
        [x + 9.5, 0.5, z - 0.5],
      ])
      .map((point) => projectPoint(camera, point, aspect, 1))
      .flatMap(([x, y]) => [Math.abs((2 * x) / aspect - 1), Math.abs(2 * y - 1)]);
    expect(Math.max(...shares)).toBeLessThan(1);
    expect(Math.max(...shares)).toBeGreaterThan(0.6);
  });

  test('follows camera keys, and can still look somewhere when the eye is on the target', () => {
    const clip = keyCamera(keyCamera(createClip('Clip'), 0, FRONT), 2, { ...FRONT, eye: [0, 0, -5] });
    expect(keyedViewpoint(createClip('Clip'), 1, FRONT)).toBe(FRONT);
    expect(keyedViewpoint(clip, 2, FRONT)).toEqual({ ...FRONT, eye: [0, 0, -5] });
    const blind = keyCamera(clip, 1, { ...FRONT, eye: [0, 0, 0] });
    expect(keyedViewpoint(blind, 1, FRONT).eye).not.toEqual([0, 0, 0]);
  });

  const around = (degrees) => [
    1 + 5 * Math.sin((degrees * Math.PI) / 180),
    3,
    5 * Math.cos((degrees * Math.PI) / 180),
  ];
  const orbit = (headings) =>
    headings.reduce(
      (clip, degrees, second) =>
        keyCamera(clip, second, { ...FRONT, eye: around(degrees), target: [1, 1, 0] }),
      createClip('Clip'),
    );
  const near = (point) => point.map((value) => expect.closeTo(value, 3));

  test.each([
    ['round the figure to its back', [0, 180], 0.5, 90],
    ['the short way across the back', [170, -150], 0.5, 190],
    ['at an even pace through evenly spaced keys', [0, 120, 240, 360], 1.25, 150],
  ])('orbits %s', (_, headings, time, expected) => {
    expect(keyedViewpoint(orbit(headings), time, FRONT).eye).toEqual(near(around(expected)));
  });

  test('orbits half a circle in the direction that it was going, and follows handles', () => {
    const clip = orbit([90, 0, 180]);
    const linear = { ...clip, camera: setEases(clip.camera, [0, 1], 'linear') };
    expect(keyedViewpoint(linear, 1.5, FRONT).eye).toEqual(near(around(-90)));
    // Leaving at 5 units a second on a circle of radius 5 is a radian a second. A cubic's middle gains an eighth of that.
    const still = orbit([0, 0]);
    const swung = { ...still, camera: setHandle(still.camera, 0, 'out', 0, 5) };
    expect(keyedViewpoint(swung, 0.5, FRONT).eye).toEqual(near(around(180 / Math.PI / 8)));
  });
});

test('the floor lies at 0, or under a figure that reaches lower unless its clip lifts it', () => {
  const sunk = shape(createBox({ height: 180 }));
  const lifted = keyValues(sunk.joints, sunk.clips[0], 0, [
    { joint: 0, property: 'translation', value: [0, 88, 0] },
  ]);
  expect(floorOf(compile(sunk))).toEqual({ height: -90, grid: 100 });
  expect(floorOf(compile({ ...sunk, clips: [lifted] })).height).toBe(0);
  expect(floorOf(compile(shape(createBox({ center: [0, 3, 0] })))).height).toBe(0);
});

test('a backdrop picture turns the floor off, unless it was asked for in front of one', () => {
  const picture = { name: 'sky.png', bytes: new Uint8Array() };
  const pictured = setBackdropPicture(createProject(), picture);
  const floored = { ...pictured, backdrop: { ...pictured.backdrop, floor: true } };
  const projects = [pictured, setBackdropPicture(floored, picture), setBackdropPicture(pictured, undefined)];
  expect(projects.map(({ backdrop }) => backdrop.floor)).toEqual([false, true, true]);
});

describe('a silhouette', () => {
  /** Tells whether the loops cover a point of the model, by the nonzero rule. */
  async function silhouetteOf(project, joints, time = 0) {
    const rig = compile(project);
    const figure = figureAt(rig, time);
    const segments = [];
    let last = [0, 0];
    const pen = {
      moveTo(x, y) {
        last = [x / 100 - 2, 2 - y / 100];
      },
      lineTo(x, y) {
        const from = last;
        pen.moveTo(x, y);
        segments.push([...from, ...last]);
      },
    };
    const outlineMeshes = await outlineMeshesOf(project.parts, joints && new Set(joints));
    traceSilhouette(
      outlineMeshes,
      figure,
      { camera: toCamera({ ...FRONT, height: 4 }), width: 400, height: 400 },
      pen,
    );
    const crossing = (x, y, [ax, ay, bx, by]) =>
      ay > y !== by > y && ax + ((y - ay) * (bx - ax)) / (by - ay) > x ? Math.sign(by - ay) : 0;
    const covers = (x, y) => segments.reduce((sum, segment) => sum + crossing(x, y, segment), 0) !== 0;
    return { covers, outlineMeshes, figure };
  }

  test('covers the chosen part as it is posed, and no other', async () => {
    const arms = createCourseProject();
    const clip = keyValues(arms.joints, arms.clips[0], 0, [
      { joint: 0, property: 'angle', axis: [0, 0, 1], value: [90] },
    ]);
    const { covers } = await silhouetteOf({ ...arms, clips: [clip] }, [1]);
    expect([covers(0.21, 0.81), covers(0.39, 1.09)]).toEqual([true, true]);
    expect([covers(0.85, 0.4), covers(0.3, 0.79), covers(0.41, 1), covers(0, 0)]).toEqual([
      false,
      false,
      false,
      false,
    ]);
  });

  test('of a fine sphere is its disc, from a fraction of its triangles', async () => {
    const mesh = createSphere({ radius: 1, segments: 300 });
    const { covers, outlineMeshes } = await silhouetteOf(shape(mesh));
    expect(outlineMeshes[0].coarse.corners.length).toBeLessThan(mesh.indices.length / 4);
    for (let angle = 0.1; angle < 7; angle += 0.5) {
      const along = [0.01, 0.5, 0.99, 1.01].map((radius) =>
        covers(radius * Math.cos(angle), radius * Math.sin(angle)),
      );
      expect(along).toEqual([true, true, true, false]);
    }
  });

  test('of a skin covers what the chosen joint moves', async () => {
    const dancer = projectFromRig(createDancer());
    const [shin, head] = ['LeftShin', 'Head'].map((name) =>
      dancer.joints.findIndex((joint) => joint.name === name),
    );
    const { covers, figure } = await silhouetteOf(dancer, [shin], 0.4);
    const middleOf = (joint) => {
      const { min, max } = posedBounds(compile(dancer), figure.worlds, new Set([joint]));
      return [(min[0] + max[0]) / 2, (min[1] + max[1]) / 2];
    };
    expect([covers(...middleOf(shin)), covers(...middleOf(head))]).toEqual([true, false]);
  });
});

test('parts that lie exactly on one another are outlined once', async () => {
  const part = createPart({ joint: 0, mesh: createBox(), material: createMaterial() });
  const others = [
    { offset: [1, 0, 0] },
    { stretch: [2, 1, 1] },
    { joint: 1 },
    { mesh: createBox({ width: 2 }) },
  ];
  const parts = [
    ...Array.from({ length: 100 }, () => ({ ...part })),
    ...others.map((other) => ({ ...part, ...other })),
  ];
  expect((await outlineMeshesOf(parts)).map(({ part }) => parts.indexOf(part))).toEqual([
    0, 100, 101, 102, 103,
  ]);
});
