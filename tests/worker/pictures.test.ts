import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { picturesOf } from '../../src/engine/pack/decode-pictures.ts';
import { readModel } from '../../src/formats/read-model.ts';

test("all five of a file's maps are decoded", async () => {
  const bytes = readFileSync(new URL('../formats/gltf/samples/keeps-everything.glb', import.meta.url));
  const { rig } = await readModel({ files: [new File([bytes], 'model.glb')] });
  expect(picturesOf(rig)).toHaveLength(5);
});
