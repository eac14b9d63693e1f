import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';

const BODY = 'Dummy_Base_Dummy_Body';
export const PARTS = {
  base: 'Dummy_Base',
  body: BODY,
  left: `${BODY}_Dummy_ArmLeft`,
  right: `${BODY}_Dummy_ArmRight`,
  head: `${BODY}_Dummy_Head`,
  target: `${BODY}_Dummy_Target`,
};

/** Least and greatest x, y and z, about where the parts of kaykit-dummy lie. */
const BOXES = {
  base: [-0.25, 0.25, 0, 0.4, -0.25, 0.25],
  body: [-0.25, 0.25, 0.35, 1.25, -0.2, 0.2],
  left: [0.2, 0.97, 1, 1.2, -0.1, 0.1],
  right: [-0.97, -0.2, 1, 1.2, -0.1, 0.1],
  head: [-0.45, 0.45, 1.2, 2.2, -0.4, 0.4],
  target: [-0.2, 0.2, 0.6, 1.1, -0.3, -0.2],
};
const FACES = ['1 5 7 3', '2 4 8 6', '1 2 6 5', '3 7 8 4', '1 3 4 2', '5 6 8 7'];

function boxObj(box) {
  const corner = (n) => `v ${[0, 1, 2].map((axis) => box[2 * axis + ((n >> axis) & 1)]).join(' ')}`;
  const corners = [...Array(8).keys()].map(corner);
  return ['mtllib paint.mtl', 'usemtl yellow', ...corners, ...FACES.map((face) => `f ${face}`), ''].join(
    '\n',
  );
}

/** Yellow boxes, as the text of each file by its name. */
export const generatedParts = () => ({
  ...Object.fromEntries(Object.entries(BOXES).map(([part, box]) => [`${PARTS[part]}.obj`, boxObj(box)])),
  'paint.mtl': 'newmtl yellow\nKd 1 0.75 0.1\n',
  'LICENSE.txt': 'Free for all since 2020.',
});

/** A folder that holds the generated parts one level down, until the test ends. */
export async function generatedFolder() {
  const folder = await mkdtemp(join(tmpdir(), 'rigstage-parts-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  await mkdir(join(folder, 'inner'));
  for (const [name, text] of Object.entries(generatedParts()))
    await writeFile(join(folder, 'inner', name), text);
  return folder;
}
