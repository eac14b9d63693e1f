import { describe, expect, test } from 'vitest';
import { quat, vec3 } from 'wgpu-matrix';
import { createDancer, createRobot } from '../../src/figures/index.ts';
import { checkRig } from '../../src/rig/check/check-rig.ts';
import { samplePose, worldMatrices } from '../../src/rig/sample/sample-pose.ts';

const robot = createRobot();
const dancer = createDancer();

const triple = (array, index) => array.subarray(3 * index, 3 * index + 3);
const triples = (array) => Array.from({ length: array.length / 3 }, (_, index) => triple(array, index));
const triangleCount = (rig) => rig.parts.reduce((sum, { mesh }) => sum + mesh.indices.length / 3, 0);
const worldsAt = (rig, clip, time) =>
  worldMatrices(rig, samplePose(rig, clip ? [{ clip, time, weight: 1 }] : []));
/** An odd rate, so that most frames fall between keys. */
const frames = (clip) => Array.from({ length: clip.duration * 53 }, (_, frame) => frame / 53);

/** A function from world matrices to the places of those vertices that are below `height` as modelled. */
function poser(rig, height = Infinity) {
  const rest = worldsAt(rig);
  const place = (anchors, worlds) =>
    anchors.reduce(
      (sum, { joint, local, weight }) =>
        vec3.addScaled(sum, vec3.transformMat4(local, worlds[joint]), weight),
      vec3.create(),
    );
  const vertices = rig.parts
    .flatMap(({ joint, mesh, skin }) =>
      triples(mesh.positions).map((point, vertex) => {
        if (!skin) return [{ joint, local: point, weight: 1 }];
        return [0, 1, 2, 3].map((slot) => {
          const entry = mesh.influences.joints[4 * vertex + slot];
          const local = vec3.transformMat4(point, skin.inverseBinds.subarray(16 * entry));
          return { joint: skin.joints[entry], local, weight: mesh.influences.weights[4 * vertex + slot] };
        });
      }),
    )
    .filter((anchors) => place(anchors, rest)[1] < height);
  return (worlds) => vertices.map((anchors) => place(anchors, worlds));
}

test('the robot is rigid, with 20 joints and at most 1,000 triangles', () => {
  expect(robot.name).toBe('Robot');
  expect(robot.joints).toHaveLength(20);
  expect(robot.parts.some((part) => part.skin)).toBe(false);
  expect(triangleCount(robot)).toBeLessThanOrEqual(1000);
});

test('the dancer is skinned, with 2,000 to 5,000 triangles', () => {
  expect(dancer.name).toBe('Dancer');
  expect(dancer.parts.every((part) => part.skin)).toBe(true);
  expect(triangleCount(dancer)).toBeGreaterThanOrEqual(2000);
  expect(triangleCount(dancer)).toBeLessThanOrEqual(5000);
});

test("each of the dancer's vertices has weights that sum to 1", () => {
  const { weights } = dancer.parts[0].mesh.influences;
  for (let i = 0; i < weights.length; i += 4) {
    expect(weights[i] + weights[i + 1] + weights[i + 2] + weights[i + 3]).toBeCloseTo(1, 5);
  }
});

describe.each([robot, dancer])('$name', (rig) => {
  test('is a valid rig with at most two materials, three clips and no two joints named alike', () => {
    checkRig(rig);
    expect(new Set(rig.parts.map((part) => part.material)).size).toBeLessThanOrEqual(2);
    expect(rig.clips.map((clip) => clip.name)).toEqual(['Idle', 'Walk', 'Dance']);
    expect(new Set(rig.joints.map((joint) => joint.name)).size).toBe(rig.joints.length);
  });

  test('stands 1.7 tall on the origin', () => {
    const points = poser(rig)(worldsAt(rig));
    const [low, high] = [vec3.min, vec3.max].map((pick) => points.reduce((a, b) => pick(a, b)));
    expect(low[1]).toBeCloseTo(0, 5);
    expect(high[1]).toBeCloseTo(1.7, 3);
    expect(low[0]).toBeCloseTo(-high[0], 5);
  });

  test('is closed: each edge is run as often one way as the other', () => {
    for (const { mesh } of rig.parts) {
      const balance = new Map();
      const add = (edge, step) => balance.set(edge, (balance.get(edge) ?? 0) + step);
      for (const corners of triples(mesh.indices)) {
        const places = [...corners].map((corner) => triple(mesh.positions, corner).join());
        for (const [i, from] of places.entries()) {
          add(`${from} ${places[(i + 1) % 3]}`, 1);
          add(`${places[(i + 1) % 3]} ${from}`, -1);
        }
      }
      expect([...balance].filter(([, count]) => count !== 0)).toEqual([]);
    }
  });

  test('winds counter-clockwise, as its normals say, and uses every vertex', () => {
    for (const { mesh } of rig.parts) {
      let volume = 0;
      for (const corners of triples(mesh.indices)) {
        const [a, b, c] = [...corners].map((corner) => triple(mesh.positions, corner));
        const facing = vec3.cross(vec3.subtract(b, a), vec3.subtract(c, a));
        const normal = [...corners]
          .map((corner) => triple(mesh.normals, corner))
          .reduce((m, n) => vec3.add(m, n));
        expect(vec3.dot(facing, normal), `at ${a}`).toBeGreaterThan(0);
        volume += vec3.dot(a, facing) / 6;
      }
      expect(volume).toBeGreaterThan(0);
      expect(new Set(mesh.indices).size).toBe(mesh.positions.length / 3);
    }
  });

  describe.each(rig.clips)('$name', (clip) => {
    const soles = poser(rig, 0.04);

    test('ends as it begins', () => {
      const [first, last] = [0, clip.duration].map((time) =>
        worldsAt(rig, clip, time).flatMap((m) => [...m]),
      );
      expect(Math.max(...first.map((value, i) => Math.abs(value - last[i])))).toBeLessThan(1e-5);
    });

    test('turns no joint more than 45 degrees from key to key', () => {
      for (const { values } of clip.tracks.filter((track) => track.property === 'rotation')) {
        let closest = 1;
        for (let i = 4; i < values.length; i += 4) {
          closest = Math.min(closest, quat.dot(values.subarray(i - 4), values.subarray(i)));
        }
        expect((2 * Math.acos(closest) * 180) / Math.PI).toBeLessThan(45);
      }
    });

    test('stays in place, with a foot on the ground and neither below it', () => {
      for (const time of frames(clip)) {
        const worlds = worldsAt(rig, clip, time);
        const lowest = Math.min(...soles(worlds).map((point) => point[1]));
        expect(Math.abs(lowest), `at ${time} s`).toBeLessThan(0.008);
        const hips = worlds[rig.joints.findIndex((joint) => joint.name === 'Hips')];
        expect(Math.hypot(hips[12], hips[14])).toBeLessThan(0.2);
      }
    });

    test('has a point of contact that holds still, or that moves back at one speed in a walk', () => {
      const interval = 0.02;
      const speeds = frames(clip).map((time) => {
        const [before, after] = [time, time + interval].map((at) => soles(worldsAt(rig, clip, at)));
        const touching = [...before.keys()].filter((vertex) => before[vertex][1] < 0.01);
        return Math.min(...touching.map((vertex) => vec3.distance(before[vertex], after[vertex]))) / interval;
      });
      const ground = clip.name === 'Walk' ? speeds.toSorted((a, b) => a - b)[speeds.length >> 1] : 0;
      const slip = speeds.reduce((sum, speed) => sum + Math.abs(speed - ground), 0) / speeds.length;
      // Units a second. Not 0, since a sole that turns on the spot moves at all of its corners.
      expect(slip).toBeLessThan(0.1);
    });
  });
});
