import { PNG } from 'pngjs';
import { createDancer } from '../../src/figures/index.ts';
import { writeGlb } from '../../src/formats/index.ts';
import { createMaterial, createTexture } from '../../src/index.ts';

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
