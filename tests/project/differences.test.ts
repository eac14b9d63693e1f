import { expect, test } from 'vitest';
import { applyDifference, findDifference } from '../../src/project/file/differences.ts';
import { keyValues } from '../../src/project/keys/key-values.ts';
import { changeClip } from '../../src/project/project.ts';
import { renameJoint } from '../../src/project/rigging/rest-edits.ts';
import { sampleProject } from './sample-project.ts';

const before = sampleProject();
const move = { joint: 1, property: 'translation', value: [0.1, 2, 3] };

test.each([
  ['a name', renameJoint(before, 1, '__proto__ "é"')],
  ['a key', changeClip(before, 0, (clip) => keyValues(before.joints, clip, 0.3, [move]))],
  ['a clip less', { ...before, clips: before.clips.slice(1) }],
  ['no music', (({ music, ...rest }) => rest)(before)],
])('%s comes back through JSON, and the rest stays the same objects', (_, after) => {
  const applied = applyDifference(before, JSON.parse(JSON.stringify(findDifference(before, after, 1000))));
  expect(applied).toEqual(after);
  expect(applied.parts).toBe(before.parts);
});

test('a large difference is refused before it is copied', () =>
  expect(() => findDifference({}, { bytes: new Uint8Array(1001) }, 1000)).toThrow('over 1000 values'));
