import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { createRobot } from '../../src/figures/index.ts';
import { writeGlb } from '../../src/formats/gltf/write/write-glb.ts';

/** Khronos's Fox if the corpus is there, and otherwise the built-in robot. Both have a clip named Walk. */
export async function chooseFigure(corpus: string | undefined): Promise<{ name: string; bytes: Uint8Array }> {
  const fox = corpus && join(corpus, 'gltf/Fox/glTF-Binary/Fox.glb');
  if (fox && existsSync(fox)) return { name: 'Fox', bytes: await readFile(fox) };
  return { name: 'the robot', bytes: (await writeGlb(createRobot())).bytes };
}

/** Rolling ground, which takes any reader a while. `side` counts the quads along each side. */
export function largeObj(side = 600): { triangles: number; bytes: Uint8Array } {
  const lines: string[] = [];
  for (let z = 0; z <= side; z++)
    for (let x = 0; x <= side; x++)
      lines.push(`v ${x} ${(9 * Math.sin(x / 9) * Math.cos(z / 7)).toFixed(4)} ${z}`);
  for (let z = 0; z < side; z++)
    for (let x = 0; x < side; x++) {
      const near = z * (side + 1) + x + 1;
      lines.push(`f ${near} ${near + side + 1} ${near + side + 2} ${near + 1}`);
    }
  return { triangles: 2 * side * side, bytes: Buffer.from(lines.join('\n')) };
}
