import { join } from 'node:path';
import { expect, test } from 'vitest';
import { projectFromRig } from '../../../src/project/from-rig.ts';
import { copyJoints } from '../../../src/project/rigging/copy-joints.ts';
import { removeJoints } from '../../../src/project/rigging/remove-joints.ts';
import { setPivot } from '../../../src/project/rigging/rest-edits.ts';
import { pivotOf } from '../../../src/project/rigging/rest-pose.ts';
import { groupsOf } from '../../../src/project/rigging/split-parts.ts';
import { createMaterial } from '../../../src/rig/material.ts';
import { createJoint } from '../../../src/rig/rig.ts';
import { createBox } from '../../../src/rig/shapes.ts';
import { Tree } from '../../../src/ui/studio/outliner/tree.ts';
import { parentTo, splitOff } from '../../../src/ui/studio/rigging/rig-actions.ts';
import { offerRigging, rigForMe } from '../../../src/ui/studio/rigging/rig-for-me.ts';
import { Studio } from '../../../src/ui/studio/studio.ts';
import { COURSE, EXPECTED, openFolder, parentsOf } from './figures.ts';

const corpus = process.env.RIGSTAGE_CORPUS;

/** A loose box for each name, given by its least and greatest x, y and z. */
function boxes(spans) {
  const parts = Object.values(spans).map(([left, right, bottom, top, back = -1, front = 1], joint) => ({
    joint,
    material: createMaterial(),
    mesh: createBox({
      width: right - left,
      height: top - bottom,
      depth: front - back,
      center: [(left + right) / 2, (bottom + top) / 2, (back + front) / 2],
    }),
  }));
  return projectFromRig({
    name: 'Boxes',
    joints: Object.keys(spans).map((name) => createJoint(name, -1)),
    parts,
    clips: [],
  });
}

function studioWith(project) {
  const studio = new Studio();
  studio.open(project);
  return studio;
}

async function rigged(project) {
  const studio = studioWith(project);
  await rigForMe(studio);
  return studio;
}

const indexOf = (studio, name) => studio.project.value.joints.findIndex((joint) => joint.name === name);
const pivot = (studio, name) => pivotOf(studio.project.value.joints, indexOf(studio, name));
const distance = (a, b) => Math.hypot(...a.map((x, axis) => x - b[axis]));
const notices = (studio) =>
  studio.notices.list.value.flatMap(({ title, lines }) => [title, ...lines]).join('\n');

test.each(['by name', 'with names that tell nothing'])(
  "a course's folder is rigged %s, in one step",
  async (how) => {
    const loose = await openFolder(COURSE);
    const joints =
      how === 'by name' ? loose.joints : loose.joints.map((joint, n) => ({ ...joint, name: `p${n}` }));
    const studio = studioWith({ ...loose, joints });
    offerRigging(studio);
    expect(studio.notices.list.value).toMatchObject([{ action: { name: 'Rig it for me' } }]);
    await rigForMe(studio);
    expect(notices(studio)).toBe('');
    const after = studio.project.value.joints;
    for (const [joint, { name }] of loose.joints.entries()) {
      const { parent, pivot: point } = EXPECTED[name];
      expect(loose.joints[after[joint].parent]?.name ?? null, name).toBe(parent);
      if (point) expect(distance(pivotOf(after, joint), point), name).toBeLessThan(1);
    }
    studio.undo();
    expect(studio.project.value.joints).toBe(joints);
  },
);

test('arms that lie flush against the body and legs that touch still hang from their tops', async () => {
  const side = (name, from, to, [bottom, top]) => ({
    [`${name}1`]: [from, to, bottom, top],
    [`${name}2`]: [-to, -from, bottom, top],
  });
  const studio = await rigged(
    boxes({
      ...side('f', 2, 3, [7, 8]),
      ...side('e', 2, 3, [8, 11]),
      ...side('d', 2, 3, [11, 14]),
      ...side('h', 0, 2, [0, 4]),
      ...side('g', 0, 2, [4, 8]),
      a: [-2, 2, 8, 14],
      b: [-2, 2, 14, 18, -2, 2],
    }),
  );
  const limbs = (n) => ({
    [`d${n}`]: 'a',
    [`e${n}`]: `d${n}`,
    [`f${n}`]: `e${n}`,
    [`g${n}`]: 'a',
    [`h${n}`]: `g${n}`,
  });
  expect(parentsOf(studio.project.value)).toEqual({ a: null, b: 'a', ...limbs(1), ...limbs(2) });
  expect(distance(pivot(studio, 'd1'), [2, 13.5, 0])).toBeLessThan(0.3);
});

test('a head that is larger than the body is not the root, and carries no arms', async () => {
  const studio = await rigged(
    boxes({
      a: [-3, 3, 5, 10, -3, 3],
      b: [-1.5, 1.5, 2, 5],
      c: [1.5, 4, 4, 5],
      d: [-4, -1.5, 4, 5],
      e: [-1, 1, 0, 2],
    }),
  );
  expect(parentsOf(studio.project.value)).toEqual({ a: 'b', b: null, c: 'b', d: 'b', e: 'b' });
});

test('names settle what contact cannot, and a part that touches nothing is named', async () => {
  const studio = await rigged(
    boxes({ hand: [1, 2, 3, 4], arm: [2.1, 3, 3, 8], torso: [-2, 2, 4, 8], head: [-1, 1, 10, 12] }),
  );
  expect(parentsOf(studio.project.value)).toEqual({ torso: null, arm: 'torso', hand: 'arm', head: 'torso' });
  expect(notices(studio)).toMatch(/could not be found\n"head": no contact/);
});

test.skipIf(!corpus)("the dummy's parts get the parents that their file names spell", async () => {
  const loose = await openFolder(join(corpus, 'obj/kaykit-dummy'));
  const body = 'Dummy_Base_Dummy_Body';
  expect(Object.values(parentsOf((await rigged(loose)).project.value))).toEqual([
    null,
    'Dummy_Base',
    body,
    body,
    body,
    body,
  ]);
});

const BRIDGE = { west: [0, 2, 0, 4], span: [2, 8, 3, 4], east: [8, 10, 0, 4] };

test('a suggested pivot follows a change of parent, and one that was placed stays', async () => {
  const studio = studioWith(boxes(BRIDGE));
  await parentTo(studio, [1], 0);
  expect(distance(pivot(studio, 'span'), [2, 3.5, 0])).toBeLessThan(0.2);
  await parentTo(studio, [1], 2);
  expect(distance(pivot(studio, 'span'), [8, 3.5, 0])).toBeLessThan(0.2);
  studio.edit('place', (project) => setPivot(project, 1, [5, 3.5, 0]));
  await parentTo(studio, [1], 0);
  expect(distance(pivot(studio, 'span'), [5, 3.5, 0])).toBeLessThan(1e-6);
});

test('a joint with no part says that it got no pivot', async () => {
  const project = boxes(BRIDGE);
  const studio = studioWith({ ...project, parts: project.parts.slice(0, 2) });
  await parentTo(studio, [2], 0);
  expect(notices(studio)).toMatch(/"east": no rigid part/);
});

test('a group is split off as a child, with its pivot on the rest, in one step', async () => {
  const loose = await openFolder(COURSE);
  const studio = studioWith(loose);
  const arm = indexOf(studio, 'arm1');
  const groups = groupsOf(loose, arm);
  expect(groups).toHaveLength(5);
  await splitOff(studio, [groups[0]]);
  expect(studio.project.value.joints[13]).toMatchObject({ name: 'group1 polySurface663', parent: arm });
  expect(groupsOf(studio.project.value, arm)).toEqual(groups.slice(1));
  expect(distance(pivot(studio, 'group1 polySurface663'), [-4.3, 18.75, 0])).toBeLessThan(1);
  studio.undo();
  expect(studio.project.value).toBe(loose);
});

test('a copy is mirrored about the body, with or without a parent', async () => {
  const studio = studioWith(boxes({ body: [10, 14, 0, 6], arm: [14, 17, 4, 5] }));
  studio.edit('place', (project) => setPivot(project, 1, [14, 4.5, 0]));
  for (const parent of [-1, 0]) {
    await parentTo(studio, [1], parent);
    expect(
      distance(pivotOf(copyJoints(studio.project.value, [1], true).joints, 2), [10, 4.5, 0]),
    ).toBeLessThan(1e-6);
  }
});

test('what is collapsed in the list stays so when a joint is deleted, and when that is undone', async () => {
  const studio = studioWith(boxes({ first: [0, 1, 0, 1], ...BRIDGE }));
  const tree = new Tree(studio);
  await parentTo(studio, [2], 1);
  tree.setOpen(1, false);
  studio.edit('delete', (project) => removeJoints(project, [0]));
  expect(tree.rows.value.map(({ name }) => name)).toEqual(['west', 'east']);
  studio.undo();
  expect(tree.rows.value.map(({ name }) => name)).toEqual(['first', 'west', 'east']);
});
