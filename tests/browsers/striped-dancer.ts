import { PNG } from 'pngjs';
import { expect } from 'vitest';
import { createDancer } from '../../src/figures/index.ts';
import { writeGlb } from '../../src/formats/index.ts';
import { createMaterial, createTexture } from '../../src/index.ts';
import { pixel } from '../engine/pixels.ts';

/** The skinned dancer, and its GLB. A texture makes it red from the waist up, and green below. */
export async function stripedDancer() {
  const png = new PNG({ width: 16, height: 16 });
  for (let at = 0; at < 256; at++) png.data.set(at < 128 ? [255, 40, 40, 255] : [40, 255, 40, 255], 4 * at);
  const texture = createTexture({ name: 'stripes.png', bytes: new Uint8Array(PNG.sync.write(png)) });
  const dancer = createDancer();
  const parts = dancer.parts.map(({ mesh, ...part }) => {
    const uvs = Float32Array.from({ length: (2 * mesh.positions.length) / 3 }, (_, at) =>
      at % 2 ? 1 - mesh.positions[3 * (at >> 1) + 1] / 1.7 : 0.5,
    );
    return {
      ...part,
      mesh: { ...mesh, colors: undefined, uvs: [uvs] },
      material: createMaterial({ texture }),
    };
  });
  const rig = { ...dancer, parts };
  return { rig, glb: (await writeGlb(rig)).bytes };
}

/** For a picture of one striped dancer, or of a row of them, on a background that is neither red nor green. */
export function expectStripes(picture) {
  const rowsWith = (channel) =>
    Array.from({ length: picture.width * picture.height }, (_, at) => at)
      .filter((at) => pixel(picture, at, 0)[channel] > 3 * pixel(picture, at, 0)[2])
      .map((at) => at / picture.width);
  const [red, green] = [0, 1].map(rowsWith);
  expect(Math.min(red.length, green.length)).toBeGreaterThan(100);
  expect(red[red.length >> 1]).toBeLessThan(green[0]);
}
