import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { NodeIO } from '@gltf-transform/core';
import { KHRONOS_EXTENSIONS } from '@gltf-transform/extensions';
import { PNG } from 'pngjs';
import { expect, test } from 'vitest';
import { writeGlb } from '../../../src/formats/gltf/write/write-glb.ts';
import { compile } from '../../../src/project/compile.ts';
import { DEFAULT_EDITOR_STATE } from '../../../src/project/editor-state.ts';
import { readProject } from '../../../src/project/file/read-project.ts';
import { writeProject } from '../../../src/project/file/write-project.ts';
import { removeTexture, setMaterial, setTexture } from '../../../src/project/rigging/look-edits.ts';
import {
  areTexturesFlipped,
  setTexturesFlipped,
} from '../../../src/project/rigging/textures/flip-textures.ts';
import { looksUpsideDown, probesOf } from '../../../src/project/rigging/textures/upside-down.ts';
import { COURSE, openFolder } from './figures.ts';

const corpus = process.env.RIGSTAGE_CORPUS;

const isSuggested = (project) =>
  looksUpsideDown(
    probesOf(project).map(({ picture, uvs }) => ({ uvs, texels: PNG.sync.read(Buffer.from(picture.bytes)) })),
  );

test("the course's texture is found upside down; flipped, it is exported so, and flips back", async () => {
  const project = await openFolder(COURSE);
  const flipped = setTexturesFlipped(project, true);
  expect([project, flipped].map(isSuggested)).toEqual([true, false]);
  expect([project, flipped].map(areTexturesFlipped)).toEqual([false, true]);
  expect(setTexturesFlipped(flipped, false)).toEqual(project);

  const glb = await new NodeIO()
    .registerExtensions(KHRONOS_EXTENSIONS)
    .readBinary((await writeGlb(compile(flipped))).bytes);
  const transform = glb
    .getRoot()
    .listMaterials()[0]
    .getBaseColorTextureInfo()
    .getExtension('KHR_texture_transform');
  expect([...transform.getOffset(), ...transform.getScale(), transform.getRotation()]).toEqual(
    [0, 1, 1, -1, 0].map((value) => expect.closeTo(value)),
  );
});

test.skipIf(!corpus).each(['kaykit-dummy', 'quaternius-ghost'])('%s is the right way up', async (folder) => {
  expect(isSuggested(await openFolder(join(corpus, 'obj', folder)))).toBe(false);
});

test('a colour comes back when its texture is removed, also after saving, unless another was chosen', async () => {
  const picture = { name: 'paint.png', bytes: new Uint8Array(readFileSync(join(COURSE, 'Diffuse.png'))) };
  const red = setMaterial(removeTexture(await openFolder(COURSE), [0]), [0], { color: [1, 0, 0] });
  const file = await writeProject(setTexture(red, [0], picture), DEFAULT_EDITOR_STATE);
  const { project } = await readProject(new File([file], 'red.rigstage'));
  expect(removeTexture(project, [0]).parts[0]).toEqual(red.parts[0]);
  const tinted = setMaterial(project, [0], { color: [0, 1, 0] });
  expect(removeTexture(tinted, [0]).parts[0].material.color).toEqual([0, 1, 0]);
});
