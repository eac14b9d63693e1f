import { Matrix4, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { createDancer, createRobot } from '../../src/figures/index.ts';
import { compile } from '../../src/project/compile.ts';
import { createCourseProject } from '../../src/project/course-figure.ts';
import { projectFromRig } from '../../src/project/from-rig.ts';
import { addMotion, correctionsFor, withCorrections } from '../../src/project/motion/add-motion.ts';
import { otherSide } from '../../src/project/names.ts';
import { createProject } from '../../src/project/project.ts';
import { addModel } from '../../src/project/rigging/add-parts.ts';
import { copyJoints } from '../../src/project/rigging/copy-joints.ts';
import { setTexture } from '../../src/project/rigging/look-edits.ts';
import { removeJoints } from '../../src/project/rigging/remove-joints.ts';
import { setParent } from '../../src/project/rigging/reparent.ts';
import { renameJoint, setPivot, setRest } from '../../src/project/rigging/rest-edits.ts';
import { pivotOf } from '../../src/project/rigging/rest-pose.ts';
import { checkRig } from '../../src/rig/check/check-rig.ts';
import { createMaterial } from '../../src/rig/material.ts';
import { retarget } from '../../src/rig/retarget/retarget.ts';
import { createJoint } from '../../src/rig/rig.ts';
import { samplePose, worldMatrices } from '../../src/rig/sample/sample-pose.ts';
import { createBox } from '../../src/rig/shapes.ts';
import { parentTo } from '../../src/ui/studio/rigging/rig-actions.ts';
import { Studio } from '../../src/ui/studio/studio.ts';
import { FLAG, sampleProject } from './sample-project.ts';

/** Where each part's vertices show: at rest, or so far into a clip. */
function vertices(project, clip = undefined, time = 0) {
  const rig = compile(project);
  checkRig(rig);
  const pose = samplePose(rig, clip === undefined ? [] : [{ clip: rig.clips[clip], time, weight: 1 }]);
  const worlds = worldMatrices(rig, pose).map((world) => new Matrix4().fromArray(world));
  return rig.parts.map(({ joint, skin, mesh: { positions, influences } }) =>
    Array.from({ length: positions.length / 3 }, (_, v) => {
      const point = new Vector3().fromArray(positions, 3 * v);
      if (!skin) return point.applyMatrix4(worlds[joint]);
      return [0, 1, 2, 3].reduce((sum, i) => {
        const bind = influences.joints[4 * v + i];
        const bound = point.clone().applyMatrix4(new Matrix4().fromArray(skin.inverseBinds, 16 * bind));
        return sum.addScaledVector(
          bound.applyMatrix4(worlds[skin.joints[bind]]),
          influences.weights[4 * v + i],
        );
      }, new Vector3());
    }),
  );
}

function expectSame(found, wanted) {
  const [a, b] = [found.flat(), wanted.flat()];
  expect(a.length).toBe(b.length);
  expect(Math.max(...a.map((point, i) => point.distanceTo(b[i])))).toBeLessThan(1e-4);
}

const mirrored = (parts, middle) =>
  parts.map((points) => points.map(({ x, y, z }) => new Vector3(2 * middle - x, y, z)));
const near = (point, digits = 4) => point.map((value) => expect.closeTo(value, digits));
const named = ({ joints }, wanted) => joints.findIndex(({ name }) => name === wanted);
const ASKEW = { translation: [1, 2, 3], rotation: [0.5, 0.1, -0.5, 0.7], scale: [-2, 2, 2] };

test("the course figure's pieces and pivots are where the course has them", () => {
  const project = createCourseProject();
  const spans = vertices(project).map((points, part) => [
    ...['x', 'y'].flatMap((axis) =>
      [Math.min, Math.max].map((pick) => pick(...points.map((point) => point[axis]))),
    ),
    ...project.parts[part].material.color,
  ]);
  expect(spans).toEqual(
    [
      [-0.3, 0.3, -0.5, 0.5, 1, 1, 1],
      [0.3, 0.7, 0.3, 0.5, 1, 0, 0],
      [0.7, 1, 0.3, 0.5, 0, 1, 0],
      [-0.7, -0.3, 0.3, 0.5, 1, 0, 0],
      [-1, -0.7, 0.3, 0.5, 0, 1, 0],
    ].map((row) => near(row)),
  );
  expect([0, 1, 2, 3].map((joint) => pivotOf(project.joints, joint).slice(0, 2))).toEqual(
    [0.3, 0.7, -0.3, -0.7].map((x) => near([x, 0.4])),
  );
  expect([project.columnMaps[0].columns.length, project.clips[0].channels]).toEqual([20, []]);
});

test('a new parent that is moved, turned and mirrored changes nothing at rest, nor in the clips', () => {
  const project = setRest(sampleProject(), 5, ASKEW);
  for (const [joint, clip] of [
    [0, 0],
    [named(project, 'Tip'), 1],
  ]) {
    const reparented = setParent(project, [joint], 5);
    expect(reparented.joints[joint].parent).toBe(5);
    expectSame(vertices(reparented), vertices(project));
    expectSame(vertices(reparented, clip, 0.6), vertices(project, clip, 0.6));
  }
});

test('a joint cannot be parented to its own child, nor be skewed', () => {
  const project = setRest(setRest(sampleProject(), 5, { scale: [1, 3, 1] }), 0, ASKEW);
  expect(setParent(project, [0], 1)).toBe(project);
  expect(() => setParent(project, [0], 5)).toThrow(/"Left upper arm" would be skewed/);
});

test.each([createRobot, createDancer])('a pivot goes where it is put, and nothing moves (%o)', (create) => {
  const project = setRest(projectFromRig(create()), 0, ASKEW);
  const joint = named(project, 'LeftUpperArm');
  const moved = setPivot(project, joint, [1, 2, -1]);
  expect(pivotOf(moved.joints, joint)).toEqual(near([1, 2, -1]));
  expectSame(vertices(moved), vertices(project));
});

test('parts that share a space get their pivot where they meet, when they are parented', async () => {
  const boxes = [
    { width: 2, height: 3, depth: 1, center: [0, 1.5, 0] },
    { width: 2, height: 0.4, depth: 0.4, center: [2, 2.5, 0] },
    { width: 0.5, height: 2, depth: 0.5, center: [-0.5, -0.7, 0] },
  ];
  const project = addModel(createProject(), {
    name: '',
    joints: boxes.map(() => createJoint('Part', -1)),
    parts: boxes.map((box, joint) => ({ joint, mesh: createBox(box), material: createMaterial() })),
    clips: [],
  });
  const studio = new Studio();
  studio.open(project);
  await parentTo(studio, [1, 2], 0);
  const rigged = studio.project.value;
  expect(pivotOf(rigged.joints, 1)).toEqual(near([1, 2.5, 0], 1));
  expect(pivotOf(rigged.joints, 2)).toEqual(near([-0.5, 0, 0], 1));
  expectSame(vertices(rigged), vertices(project));
});

test('a copy moves as its original does, and a mirrored one as its reflection', () => {
  const project = setRest(sampleProject(), 4, { translation: [1, 2, 3], rotation: ASKEW.rotation });
  for (const [joint, clip, parts, middle] of [
    [0, 0, [1, 2], 1],
    [named(project, 'Pole'), 1, [7], 1],
  ]) {
    const original = vertices(project, clip, 0.6).filter((_, part) => parts.includes(part));
    expectSame(vertices(copyJoints(project, [joint]), clip, 0.6).slice(8), original);
    expectSame(vertices(copyJoints(project, [joint], true), clip, 0.6).slice(8), mirrored(original, middle));
  }
  const copy = compile(copyJoints(project, [0], true));
  expect(copy.joints.slice(-2).map(({ name }) => name)).toEqual(['Right upper arm 2', 'Right forearm 2']);
  expect([...copy.parts[8].mesh.indices]).toEqual([1, 0, 2, 2, 0, 3]);
});

test.each([
  ['LeftHand', 'RightHand'],
  ['foot.R', 'foot.L'],
  ['arm_left', 'arm_right'],
  ['Bright Leg', 'Bright Leg'],
])('the other side of %s is %s', (name, other) => expect(otherSide(name)).toBe(other));

test('deleting joints leaves the rest, their keys and their columns on the same joints', () => {
  const project = sampleProject();
  const cut = removeJoints(project, [0]);
  expectSame(vertices(cut, 1, 0.6), vertices(project, 1, 0.6).toSpliced(1, 2));
  expect(cut.clips[0].channels).toEqual([]);
  expect(cut.columnMaps[0].columns.slice(0, 4).map((turns) => turns[0]?.joint)).toEqual([
    undefined,
    undefined,
    0,
    1,
  ]);
  expectSame(vertices(removeJoints(project, [named(project, 'Tip')])), vertices(project));
});

test('a mesh with no texture coordinates can be given a texture', () => {
  const { mesh } = setTexture(projectFromRig(FLAG), [0], sampleProject().backdrop.picture).parts[0];
  expect([...mesh.uvs[0]]).toEqual([0, 1, 1, 1, 0.5, 0]);
});

test('clips join a project by the names of its joints', () => {
  const project = addMotion(sampleProject(), FLAG, retarget(FLAG, compile(sampleProject())).clips);
  expect(project.clips.map(({ name }) => name)).toEqual(['Dance', 'Wave', 'Wave 2']);
  expectSame(vertices(project, 2, 0.6), vertices(project, 1, 0.6));
});

test("a joint map's corrections are kept for their skeleton, and follow the figure's joints", () => {
  const [robot, dancer] = [projectFromRig(createRobot()), createDancer()];
  const jointMaps = withCorrections([], dancer, { Head: 'Tuft', Tuft: null });
  const renamed = renameJoint({ ...robot, jointMaps }, 5, 'Aerial');
  expect(correctionsFor(renamed.jointMaps, dancer, renamed)).toEqual({ Head: 'Aerial', Tuft: null });
  expect(correctionsFor(renamed.jointMaps, dancer, robot)).toEqual({ Tuft: null });
  expect(correctionsFor(jointMaps, FLAG, robot)).toEqual({});
  expect(withCorrections(jointMaps, dancer, {})).toEqual([]);
});
