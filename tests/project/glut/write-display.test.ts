import { execFileSync, spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { Matrix4, Quaternion, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { clipFromRows } from '../../../src/formats/poses/clip-from-rows.ts';
import { writePoseText } from '../../../src/formats/poses/write-pose-text.ts';
import { compile } from '../../../src/project/compile.ts';
import { writeDisplay } from '../../../src/project/glut/write-display.ts';
import { createPart, createProject } from '../../../src/project/project.ts';
import { createMaterial } from '../../../src/rig/material.ts';
import { createJoint } from '../../../src/rig/rig.ts';
import { createBox } from '../../../src/rig/shapes.ts';
import { folderOf } from '../../cli/folder.ts';

const compiler = process.env.CC ?? 'cc';
const hasCompiler = spawnSync(compiler, ['--version']).status === 0;

// Children come before their parents, and the names would break C if they were copied into it.
const JOINTS = [
  createJoint('*/ "arm" ??/\n\\', 2, { translation: [1, 2, 0.5], rotation: [0.5, 0.1, -0.5, 0.7] }),
  createJoint('手', 0, { translation: [0, -3, 1e-8], scale: [-1, 1, 1] }),
  createJoint('body', -1, { translation: [0, 15, 0], scale: [2, 2, 2] }),
  createJoint('Body', 2, { translation: [-1, 0, 0] }),
];
const PARTS = JOINTS.map((_, joint) => ({
  ...createPart({ joint, mesh: createBox(), material: createMaterial() }),
  ...(joint < 2 && { offset: [0.5, -1, joint], stretch: [1, 2, -1] }),
}));
const turn = (joint, axis, sign = 1) => ({ joint, axis, sign });
const COLUMNS = [
  [turn(2, [0, 1, 0])],
  [turn(0, [0, 0, 1]), turn(3, [0, 0, 1], -1)],
  [],
  [turn(0, [1, 0, 0])],
  [turn(1, [1, 1, 0])],
];
const ROWS = [
  [0, 0, 0, 0, 0],
  [30, -45, 0, 400, 75.5],
];

function worldInThree(joint, row) {
  if (joint < 0) return new Matrix4();
  const { parent, translation, rotation, scale } = JOINTS[joint];
  const turned = new Quaternion(...rotation);
  for (const [column, turns] of COLUMNS.entries()) {
    for (const { axis, sign } of turns.filter((each) => each.joint === joint))
      turned.multiply(
        new Quaternion().setFromAxisAngle(
          new Vector3(...axis).normalize(),
          (sign * row[column] * Math.PI) / 180,
        ),
      );
  }
  return worldInThree(parent, row).multiply(
    new Matrix4().compose(new Vector3(...translation), turned, new Vector3(...scale)),
  );
}

test.skipIf(!hasCompiler)(
  'compiled, the code puts each part where three.js does, for exported pose text',
  () => {
    const project = createProject({ joints: JOINTS, parts: PARTS });
    const { text, warnings } = writeDisplay(project, COLUMNS);
    expect(warnings).toEqual([]);
    const at = folderOf({ 'figure.c': text });
    const here = import.meta.dirname;
    const strict = ['-std=c89', '-pedantic', '-Wall', '-Werror'];
    execFileSync(compiler, [
      ...strict,
      '-I',
      here,
      '-I',
      at(),
      join(here, 'main.c'),
      '-o',
      at('figure'),
      '-lm',
    ]);
    const input = writePoseText(compile(project), clipFromRows(ROWS, COLUMNS), COLUMNS).text;
    const drawn = execFileSync(at('figure'), { input, encoding: 'utf8' })
      .trim()
      .split('\n')
      .map((line) => line.split(' '))
      .map((words) => [Buffer.from(words.pop(), 'hex').toString(), words.map(Number)]);

    const expected = ROWS.flatMap((row) =>
      [2, 0, 1, 3].map((joint) => {
        const { offset, stretch } = PARTS[joint];
        const matrix = worldInThree(joint, row).multiply(
          new Matrix4().makeScale(...stretch).setPosition(...offset),
        );
        return [JOINTS[joint].name, matrix.elements.map((value) => expect.closeTo(value, 3))];
      }),
    );
    expect(drawn).toEqual(expected);
  },
);
