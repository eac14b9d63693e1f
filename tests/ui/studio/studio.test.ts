import fc from 'fast-check';
import { h } from 'preact';
import { expect, test } from 'vitest';
import { compile } from '../../../src/project/compile.ts';
import { createCourseProject } from '../../../src/project/course-figure.ts';
import { EASES } from '../../../src/project/curves/curve.ts';
import { readProject } from '../../../src/project/file/read-project.ts';
import { writeProject } from '../../../src/project/file/write-project.ts';
import { keyCamera } from '../../../src/project/keys/camera-keys.ts';
import { AXES, changeCurves, valueAt } from '../../../src/project/keys/channels.ts';
import { setEases, setHandle } from '../../../src/project/keys/key-edits.ts';
import { removeKeys, retimeCurve } from '../../../src/project/keys/key-runs.ts';
import { addModel, addShape } from '../../../src/project/rigging/add-parts.ts';
import { copyJoints } from '../../../src/project/rigging/copy-joints.ts';
import { partsOf, setMaterial, setTexture } from '../../../src/project/rigging/look-edits.ts';
import { removeJoints } from '../../../src/project/rigging/remove-joints.ts';
import { setParent } from '../../../src/project/rigging/reparent.ts';
import { renameJoint, setPivot, setRest } from '../../../src/project/rigging/rest-edits.ts';
import { checkRig } from '../../../src/rig/check/check-rig.ts';
import { keyOf } from '../../../src/ui/studio/commands/shortcuts.ts';
import { showDialog } from '../../../src/ui/studio/controls/show-dialog.ts';
import { parseNumber } from '../../../src/ui/studio/fields/parse-number.ts';
import { Studio } from '../../../src/ui/studio/studio.ts';
import { FLAG, sampleProject } from '../../project/sample-project.ts';

function open(project = createCourseProject()) {
  const studio = new Studio();
  studio.open(project, { mode: 'animate' });
  return studio;
}

const ELBOW = { joint: 1, property: 'angle', axis: AXES.z };
const bend = (studio, degrees, gesture = undefined) =>
  studio.setValues('bend', [{ ...ELBOW, value: [degrees] }], gesture);
const shown = (studio) => valueAt([], studio.displayed.clip.value, ELBOW, studio.playhead.value)[0];

const editing =
  (change) =>
  (studio, ...given) =>
    studio.edit('edit', (project) => change(project, ...given));
const keying = (change) => (studio, a, b, x) =>
  studio.editClip('edit', (clip) =>
    changeCurves(clip, ({ joint, curve }) =>
      joint === a ? change(curve, b % curve.times.length, x) : curve,
    ),
  );
/** Each gets two joints, and a number from 1 to 9. */
const EDITS = [
  editing((project, a, b) => setParent(project, [a], a === b ? -1 : b)),
  editing((project, a, _, x) => setPivot(project, a, [x, 1, -x])),
  editing((project, a, _, x) =>
    setRest(project, a, { translation: [x, 0, 1], rotation: [0, 0.6, 0, 0.8], scale: [x, x, x] }),
  ),
  editing((project, a, b) => copyJoints(project, [a], b % 2 === 0)),
  editing((project, a) => removeJoints(project, [a])),
  editing((project, a, b) => renameJoint(project, a, `<é "${b}">`)),
  editing((project, a, _, x) =>
    setMaterial(project, partsOf(project, [a]), { shininess: x, twoSided: true }),
  ),
  editing((project, a) => setTexture(project, partsOf(project, [a]), project.backdrop.picture)),
  editing((project) => addShape(project, 'Box')),
  editing((project) => addModel(project, FLAG)),
  keying((curve, key) => removeKeys(curve, [key])),
  keying((curve, key, x) => setEases(curve, [key], EASES[x % EASES.length])),
  keying((curve, key, x) => setHandle(curve, key, 'out', 0, x)),
  keying((curve, _, x) => retimeCurve(curve, x / 4, 0.5)),
  (studio, joint, _, x) =>
    studio.setValues('turn', [{ joint, property: 'angle', axis: [x, 1, 0], value: [200 * x] }]),
  (studio, joint, _, x) => studio.setValues('move', [{ joint, property: 'translation', value: [x, 2, 3] }]),
  (studio, _, __, x) => studio.keyPose(undefined, x / 2),
  (studio, _, __, x) =>
    studio.editClip('aim', (clip) =>
      keyCamera(clip, x, { eye: [x, 1, 1], target: [0, 0, 0], fov: 40, height: 2 }),
    ),
  (studio, a) => studio.showClip(a),
  (studio, _, __, x) => studio.seek(x / 3),
  (studio) => Object.assign(studio.autoKey, { value: !studio.autoKey.value }),
  (studio) => studio.undo(),
];

test('random edits, undone, give the first project; redone, or saved and reopened, the last', async () => {
  const step = fc.tuple(fc.constantFrom(...EDITS), fc.nat(99), fc.nat(99), fc.integer({ min: 1, max: 9 }));
  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 10, maxLength: 30 }), async (steps) => {
      const studio = open(sampleProject());
      for (const [edit, a, b, x] of steps) {
        const count = studio.project.value.joints.length;
        if (count > 0) edit(studio, a % count, b % count, x);
        checkRig(compile(studio.project.value));
        checkRig(studio.displayed.rig.value);
      }
      expect(studio.notices.list.value).toEqual([]);
      const last = studio.project.value;
      const reopened = await readProject(
        new File([await writeProject(last, studio.editorState.value)], 'a.rigstage'),
      );
      expect(reopened.project).toEqual(last);
      expect(reopened.place).toEqual(studio.editorState.value);

      let undone = 0;
      for (; studio.history.undoLabel.value; undone++) studio.undo();
      expect(studio.project.value).toEqual(sampleProject());
      while (undone-- > 0) studio.redo();
      expect(studio.project.value).toBe(last);
    }),
    { seed: 6, numRuns: 40 },
  );
}, 60_000);

test('a drag is one step, and a cancelled one is none', () => {
  const studio = open();
  const [first, second] = [{}, {}];
  for (const degrees of [1, 2, 3]) bend(studio, degrees, first);
  for (const degrees of [4, 5]) bend(studio, degrees, second);
  studio.cancel(second);
  expect([shown(studio), studio.history.redoLabel.value]).toEqual([3, undefined]);
  studio.undo();
  expect([shown(studio), studio.history.undoLabel.value]).toEqual([0, undefined]);
});

test('without auto-key a pose shows, can be undone, and lasts only if it is keyed', () => {
  const studio = open();
  studio.autoKey.value = false;
  bend(studio, 30);
  bend(studio, 40);
  studio.undo();
  expect([shown(studio), studio.clip.value.channels]).toEqual([30, []]);
  studio.keyPose();
  bend(studio, 720);
  studio.keyPose(undefined, 1);
  bend(studio, -5);
  studio.seek(0.5);
  expect([shown(studio), studio.clip.value.duration]).toEqual([375, 1]);
});

test('a cancelled drag leaves what could be redone', () => {
  const [studio, gesture] = [open(), {}];
  bend(studio, 30);
  studio.undo();
  bend(studio, 5, gesture);
  studio.cancel(gesture);
  studio.redo();
  expect(shown(studio)).toBe(30);
});

test('a pose that is not keyed outlasts a new name, but not the removal of a joint', () => {
  const studio = open();
  studio.autoKey.value = false;
  bend(studio, 30);
  studio.edit('rename', (project) => renameJoint(project, 1, 'Elbow'));
  expect(shown(studio)).toBe(30);
  studio.edit('delete', (project) => removeJoints(project, [0]));
  expect(shown(studio)).toBe(0);
});

test('undo keeps a thousand small steps, and fewer of those that replace many keys', () => {
  const depthAfter = (keys, edits) => {
    const studio = open();
    const [times, eases] = [new Float32Array(keys), new Uint8Array(keys)];
    for (let n = 0; n < edits; n++)
      studio.editClip('edit', (clip) => ({
        ...clip,
        channels: [{ ...ELBOW, curve: { times, values: times, eases } }],
      }));
    let depth = 0;
    for (; studio.history.undoLabel.value; depth++) studio.undo();
    return depth;
  };
  // Of 512 MiB, a step of 2²⁰ keys takes 16.
  expect([depthAfter(10, 1100), depthAfter(2 ** 20, 100), depthAfter(2 ** 22, 100)]).toEqual([1000, 32, 20]);
});

test('an edit is refused if the project could not be opened again', () => {
  const studio = open();
  studio.edit('copy', (project) => ({ ...project, clips: Array(4096).fill(project.clips[0]) }));
  expect(studio.project.value.clips).toHaveLength(1);
  expect(studio.notices.list.value[0].lines[0]).toContain('4,096 clips');
});

test('a dialog that works from the project closes when something else changes it', () => {
  const studio = open();
  const [first, second] = [h('p', null), h('p', null)];
  showDialog(studio, first, ({ joints }) => joints);
  bend(studio, 30);
  expect(studio.dialog.value).toBe(first);
  studio.open(sampleProject());
  expect(studio.dialog.value).toBeUndefined();
  showDialog(studio, first);
  studio.dialog.value = second;
  bend(studio, 30);
  expect(studio.dialog.value).toBe(second);
});

test.each([
  ['1,25', false, 1.25],
  ['1,250', false, 1.25],
  ['10,000', true, 10_000],
  ['1.000.000', true, 1_000_000],
  ['2 500', true, 2500],
  ['2,5', true, 2.5],
  [' −3 ', false, -3],
  ['', false, Number.NaN],
])('%j, typed where a whole number is wanted (%s), is %d', (text, isWhole, number) => {
  expect(parseNumber(text, isWhole)).toBe(number);
});

test('an edit that throws changes nothing, and says why', () => {
  const studio = open();
  studio.edit('juggle', () => {
    throw new Error('No hands.');
  });
  expect(studio.history.undoLabel.value).toBeUndefined();
  expect(studio.notices.list.value).toMatchObject([{ title: 'Could not juggle', lines: ['No hands.'] }]);
});

test.each([
  [{ key: 'Z', metaKey: true, shiftKey: true }, 'Mod+Shift+z'],
  [{ key: 'S' }, 's'],
  [{ key: 'я', code: 'KeyZ', ctrlKey: true }, 'Mod+z'],
  [{ key: 'z', code: 'KeyY', ctrlKey: true }, 'Mod+z'],
  [{ key: ' ' }, 'Space'],
  [{ key: '1', shiftKey: true }, '1'],
  [{ key: '[', ctrlKey: true, altKey: true }, '['],
  [{ key: 'ArrowLeft', altKey: true }, 'Alt+ArrowLeft'],
])('%o is the shortcut %s', (press, key) => expect(keyOf(press)).toBe(key));
