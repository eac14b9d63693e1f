import { readFileSync } from 'node:fs';
import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { kindOf } from '../../../src/formats/files/file-kinds.ts';
import { comparePaths } from '../../../src/formats/files/paths.ts';
import { readModel } from '../../../src/formats/read-model.ts';
import { createSphere } from '../../../src/rig/shapes.ts';
import { COURSE, EXPECTED, filesIn } from '../../project/rigging/figures.ts';
import { read } from './tiny-obj.ts';

const namesOf = (items) => items.map(({ name }) => name);

/** A ball that is one unit wide. */
function ball(...centre) {
  const { positions } = createSphere();
  const vertex = (n) => `v ${centre.map((x, axis) => x + positions[3 * n + axis]).join(' ')}\n`;
  return `${Array.from({ length: positions.length / 3 }, (_, n) => vertex(n)).join('')}f 1 40 80\n`;
}

test("a course's folder is its top folder's parts, unless another figure is chosen", async () => {
  const files = filesIn(COURSE);
  const { rig, figures, warnings } = await readModel({ files });
  expect(namesOf(rig.joints)).toEqual(Object.keys(EXPECTED).sort());
  expect(figures.map(({ name, kind }) => `${name} ${kind}`)).toEqual([
    './ parts',
    'Mecha.obj whole',
    'old_cat/ parts',
    'all together',
  ]);
  expect(warnings).toEqual([
    expect.stringMatching(/Mecha\.obj is the whole/),
    expect.stringMatching(/not model\/old_cat/),
  ]);

  const jointsOf = async (figure) => (await readModel({ files }, { figure })).rig.joints;
  expect(namesOf(await jointsOf('old_cat'))).toEqual(['skull', 'torso']);
  expect(await jointsOf('all')).toHaveLength(15);
  expect(namesOf((await jointsOf('Mecha.obj')).filter(({ parent }) => parent < 0))).toEqual(['Mecha']);
  await expect(jointsOf('dog')).rejects.toThrow(/no figure "dog".*"old_cat\/"/);
});

test.each([
  [
    'folders of limbs are one figure',
    { 'arms/a.obj': ball(1, 3, 0), 'legs/b.obj': ball(1, 0.5, 0) },
    ['a', 'b'],
  ],
  [
    'folders that stand in one place are two',
    { 'cat/a.obj': ball(0, 0.5, 0), 'cat/b.obj': ball(0, 1.5, 0), 'dog/c.obj': ball(0.1, 0.5, 0) },
    ['a', 'b'],
  ],
  [
    'files that each stand on the origin are two',
    { 'cat.obj': ball(0, 0.5, 0), 'dog.obj': ball(0.1, 0.5, 0) },
    ['cat'],
  ],
  [
    'a large part is not the whole',
    { 'a.obj': ball(0, 1, 0) + ball(0, 2, 0), 'b.obj': ball(1, 2, 0), 'c.obj': ball(-1, 2, 0) },
    ['a', 'b', 'c'],
  ],
  [
    'two copies of the whole are both left out',
    {
      'all.obj': ball(0, 1, 0) + ball(0, 2, 0),
      'old.obj': ball(0, 2, 0) + ball(0, 1, 0),
      'a.obj': ball(0, 1, 0),
      'b.obj': ball(0, 2, 0),
    },
    ['a', 'b'],
  ],
])('%s', async (_, files, joints) => expect(namesOf((await read(files)).rig.joints)).toEqual(joints));

test("a folder's files come nearest first, then by name without the extension", () => {
  const paths = ['Body.obj', 'Body_Arm.obj', 'part2.obj', 'part10.obj', 'a/z.obj', 'b/a.obj'];
  expect(paths.toReversed().sort(comparePaths)).toEqual(paths);
});

test('a project is known under any name, and a zip that merely holds a project.json is not one', async () => {
  const bytes = readFileSync('tests/project/fixtures/version-2.rigstage');
  for (const name of ['a.rigstage', 'a.rigstage.zip', 'a.zip', 'a'])
    expect(await kindOf(new File([bytes], name))).toBe('projects');
  const other = zipSync({ 'project.json': new Uint8Array(2), 'a.obj': new Uint8Array(2) });
  expect(await kindOf(new File([other], 'a.zip'))).toBe('zips');
});
