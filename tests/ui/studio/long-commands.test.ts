import { beforeEach, expect, test, vi } from 'vitest';
import { AXES, valueAt } from '../../../src/project/keys/channels.ts';
import { createProject } from '../../../src/project/project.ts';
import { addModel } from '../../../src/project/rigging/add-parts.ts';
import { removeJoints } from '../../../src/project/rigging/remove-joints.ts';
import { renameJoint, setPivot } from '../../../src/project/rigging/rest-edits.ts';
import { pivotOf } from '../../../src/project/rigging/rest-pose.ts';
import { createMaterial } from '../../../src/rig/material.ts';
import { createJoint } from '../../../src/rig/rig.ts';
import { createBox } from '../../../src/rig/shapes.ts';
import { nextTask } from '../../../src/rig/threads/time-slice.ts';
import { parentTo, suggestPivots } from '../../../src/ui/studio/rigging/rig-actions.ts';
import { Studio } from '../../../src/ui/studio/studio.ts';
import { addMusic } from '../../../src/ui/studio/timeline/music/add-music.ts';
import { poseCommands } from '../../../src/ui/studio/viewport/commands/pose-commands.ts';

vi.mock('../../../src/ui/studio/timeline/music/decode-music.ts', () => ({ decodeMusic: async () => {} }));

// Every step seems long, so that work gives way after each on any machine.
beforeEach(() => {
  let now = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => 100 * now++);
  return () => clock.mockRestore();
});

const turnOf = (joint) => ({ joint, property: 'angle', axis: AXES.z });
const degreesAt = (studio, time) =>
  [0, 1].map((joint) => valueAt(studio.project.value.joints, studio.clip.value, turnOf(joint), time)[0]);

/** The left arm is raised by 30° at 0 s and at 1 s, where the playhead is. */
function openArms() {
  const studio = new Studio();
  const joints = [
    createJoint('Left', -1, { translation: [1, 0, 0] }),
    createJoint('Right', -1, { translation: [-1, 0, 0] }),
  ];
  studio.open(createProject({ joints }), { mode: 'animate' });
  studio.setValues('raise', [{ ...turnOf(0), value: [30] }]);
  studio.keyPose(undefined, 1);
  const commands = poseCommands(studio);
  return [studio, (name) => commands.find((command) => command.name === name).run()];
}

test.each([
  ['nothing', () => {}, [0, -30]],
  ['an edit', (studio) => studio.edit('rename', (project) => renameJoint(project, 0, 'Arm')), [0, -30]],
  ['a turn', (studio) => studio.setValues('turn', [{ ...turnOf(0), value: [5] }]), [5, -30]],
  ['a move of the playhead', (studio) => studio.seek(0), [0, -30]],
  ['keying the pose', (studio) => studio.keyPose(), [0, -30]],
  ['a second mirroring', (_, run) => run('Mirror the pose'), [30, 0]],
  ['a reset', (_, run) => run('Reset the pose'), [0, 0]],
])('a mirroring that is under way takes effect before %s', async (_, interrupt, expected) => {
  const [studio, run] = openArms();
  const mirroring = run('Mirror the pose');
  expect(degreesAt(studio, 1)).toEqual([30, 0]);
  await Promise.all([mirroring, interrupt(studio, run)]);
  expect([degreesAt(studio, 0), degreesAt(studio, 1)]).toEqual([[30, 0], expected]);
});

test('it takes in a pose that is not keyed yet, and is keyed itself only with auto-key', async () => {
  const [studio, run] = openArms();
  studio.autoKey.value = false;
  studio.setValues('turn', [{ ...turnOf(0), value: [40] }]);
  await run('Mirror the pose');
  expect([degreesAt(studio, 1), studio.draft.value.map(({ value }) => value[0]).sort()]).toEqual([
    [30, 0],
    [-40, 0],
  ]);
  studio.autoKey.value = true;
  studio.select([0]);
  await run('Reset the selection');
  expect([degreesAt(studio, 1), studio.draft.value]).toEqual([[0, -40], []]);
});

test('undo takes back the command that is under way, and not the edit before it', async () => {
  const [studio, run] = openArms();
  const before = studio.project.value;
  await Promise.all([run('Reset the pose'), studio.undo()]);
  expect(studio.project.value).toBe(before);
  expect(studio.history.redoLabel.value).toBe('reset the pose');
});

/** A wall as joint 0, and pegs that touch its side at x = 1, peg n at a height of n / 10. */
function openPegs(count) {
  const boxes = Array.from({ length: count + 1 }, (_, n) =>
    n === 0
      ? { width: 2, height: 4, depth: 0.2, center: [0, 1.5, 0] }
      : { width: 1, height: 0.1, depth: 0.1, center: [1.5, n / 10, 0] },
  );
  const studio = new Studio();
  studio.open(
    addModel(createProject(), {
      name: '',
      joints: boxes.map((_, n) => createJoint(`Peg ${n}`, -1)),
      parts: boxes.map((box, joint) => ({ joint, mesh: createBox(box), material: createMaterial() })),
      clips: [],
    }),
  );
  return [studio, [...boxes.keys()].slice(1)];
}
const pivots = (studio) => studio.project.value.joints.map((_, n, joints) => pivotOf(joints, n)).slice(1);
const onWall = (peg) => [1, peg / 10, 0].map((x) => expect.closeTo(x, 1));

test('any number of parts get their parent at once and their pivots in turns, as one step', async () => {
  const [studio, pegs] = openPegs(25);
  const before = studio.project.value;
  const hanging = parentTo(studio, pegs, 0);
  await nextTask();
  expect([studio.project.value.joints[25].parent, studio.notices.jobs.value.length]).toEqual([0, 1]);
  await hanging;
  expect(pivots(studio)).toEqual(pegs.map(onWall));
  studio.undo();
  expect(studio.project.value).toBe(before);
}, 60_000);

test('the search for pivots follows edits that come between, and leaves them standing', async () => {
  const [studio, pegs] = openPegs(4);
  const hanging = parentTo(studio, pegs, 0);
  studio.edit('delete', (project) => removeJoints(project, [1]));
  studio.edit('place', (project) => setPivot(project, 2, [7, 8, 9]));
  await hanging;
  expect(pivots(studio)).toEqual([onWall(2), [7, 8, 9], onWall(4)]);
});

test('it ends with no edit if it is cancelled or its parenting undone, and says so if its project closes', async () => {
  const [studio, pegs] = openPegs(3);
  const before = studio.project.value;
  await Promise.all([parentTo(studio, pegs, 0), studio.undo()]);
  studio.select(pegs);
  await Promise.all([suggestPivots(studio), studio.notices.jobs.value[0].cancel()]);
  expect(studio.project.value).toBe(before);
  expect([studio.history.redoLabel.value, studio.notices.list.value]).toEqual(['change the parent', []]);
  await Promise.all([suggestPivots(studio), studio.open(createProject())]);
  expect(studio.notices.list.value).toMatchObject([{ title: 'Could not move the pivots' }]);
});

test('music that is still being read when another project opens is offered to that one', async () => {
  const studio = new Studio();
  await Promise.all([addMusic(studio, new File(['.'], 'song.wav')), studio.open(createProject())]);
  expect(studio.project.value.music).toBeUndefined();
  studio.notices.list.value[0].action.run();
  expect(studio.project.value.music.file.name).toBe('song.wav');
});
