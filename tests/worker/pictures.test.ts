import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readModel } from '../../src/formats/read-model.ts';
import { picturesOf } from '../../src/worker/pack/decode-pictures.ts';

test("of a file's five maps, only the colour and emissive ones are decoded", async () => {
  const bytes = readFileSync(new URL('../formats/gltf/samples/keeps-everything.glb', import.meta.url));
  const { rig } = await readModel({ files: [new File([bytes], 'model.glb')] });
  expect(picturesOf(rig)).toHaveLength(2);
});
