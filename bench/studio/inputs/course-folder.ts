import { PNG } from 'pngjs';
import type { Mesh, Vec3 } from '../../../src/rig/rig.ts';
import { createBox, createCylinder } from '../../../src/rig/shapes.ts';

/** Of every limb's part, as a modeller leaves a group for each plate of armour. */
export const GROUPS = 10;
const LIMB_LENGTH = 9;
const TEXELS = 1024;

/** Each mesh is a group. Its uvs keep to the lower half of the picture. */
function objText(meshes: readonly Mesh[]): string {
  const lines = ['mtllib figure.mtl', 'usemtl skin'];
  let first = 1;
  for (const [n, { positions, uvs: [uvs] = [], indices = [] }] of meshes.entries()) {
    for (let i = 0; i < positions.length; i += 3) lines.push(`v ${positions.subarray(i, i + 3).join(' ')}`);
    for (let i = 0; i < uvs.length; i += 2) lines.push(`vt ${uvs[i]} ${0.05 + 0.4 * uvs[i + 1]}`);
    lines.push(`g polySurface${n}`);
    const corner = (at: number): string => `${first + indices[at]}/${first + indices[at]}`;
    for (let i = 0; i < indices.length; i += 3) lines.push(`f ${[i, i + 1, i + 2].map(corner).join(' ')}`);
    first += positions.length / 3;
  }
  return lines.join('\n');
}

/** A body, a head and four limbs of `links` parts, by their names. Each link is a stack of discs. */
function partsOf(links: number): Record<string, Mesh[]> {
  const parts = {
    body: [createBox({ width: 5, height: 10, depth: 3, center: [0, 14, 0] })],
    head: [createBox({ width: 3, height: 3, depth: 3, center: [0, 20.5, 0] })],
  };
  const tops: Record<string, Vec3> = {
    armL: [3.4, 19, 0],
    armR: [-3.4, 19, 0],
    legL: [1.4, 9, 0],
    legR: [-1.4, 9, 0],
  };
  const height = LIMB_LENGTH / links / GROUPS;
  const limbs = Object.entries(tops).flatMap(([name, [x, y, z]]) =>
    Array.from({ length: links }, (_, link) => [
      `${name}_${link}`,
      Array.from({ length: GROUPS }, (_, disc) =>
        createCylinder({
          radius: 1,
          height,
          segments: 40,
          center: [x, y - (GROUPS * link + disc + 0.5) * height, z],
        }),
      ),
    ]),
  );
  return { ...parts, ...Object.fromEntries(limbs) };
}

/** The files of a student's folder, by their paths: parts, the whole again, an old figure, and a texture that is upside down. */
export function courseFolder(links: number): Record<string, string | Buffer> {
  const parts = partsOf(links);
  const data = Buffer.alloc(4 * TEXELS ** 2, Uint8Array.of(0, 0, 0, 255));
  data.fill(Uint8Array.of(200, 60, 40, 255), 0, data.length / 2);
  return {
    ...Object.fromEntries(Object.entries(parts).map(([name, meshes]) => [`${name}.obj`, objText(meshes)])),
    'Whole.obj': objText(Object.values(parts).flat()),
    'old/box.obj': objText([createBox()]),
    'figure.mtl': 'newmtl skin\nmap_Kd skin.png\n',
    'skin.png': PNG.sync.write({ width: TEXELS, height: TEXELS, data }),
  };
}
