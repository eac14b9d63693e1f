import { NodeIO } from '@gltf-transform/core';
import { KHRMaterialsSpecular, KHRTextureTransform } from '@gltf-transform/extensions';
import { validateBytes } from 'gltf-validator';
import { PNG } from 'pngjs';
import { expect, test } from 'vitest';
import { writeGlb } from '../../../src/formats/gltf/write/write-glb.ts';
import { compile } from '../../../src/project/compile.ts';
import { projectFromRig } from '../../../src/project/from-rig.ts';
import { read, SQUARE } from './tiny-obj.ts';

/** Told apart by their widths. */
const PICTURES = Object.fromEntries(
  ['color.png', 'dents.png', 'ao.png', 'shine.png', 'wall_nrm.png'].map((name, i) => [
    name,
    PNG.sync.write(new PNG({ width: 2 ** i, height: 1 }), { colorType: 2 }),
  ]),
);

async function exported(mtl, through = (rig) => rig) {
  const { rig, warnings: told } = await read({
    'a.obj': `mtllib a.mtl\n${SQUARE}g Body\nusemtl skin\nf 1 2 3\ng Arm\nusemtl twin\nf 1 3 4`,
    'a.mtl': mtl,
    ...PICTURES,
  });
  const { bytes, warnings } = await writeGlb(through(rig));
  expect([(await validateBytes(bytes)).issues.numErrors, told]).toEqual([0, []]);
  const root = (
    await new NodeIO().registerExtensions([KHRMaterialsSpecular, KHRTextureTransform]).readBinary(bytes)
  ).getRoot();
  return { root, skin: root.listMaterials()[0], warnings };
}

test.each([
  ['converted', undefined],
  ['exported by the studio', (rig) => compile(projectFromRig(rig))],
])('an OBJ that is %s keeps its names and maps, and names the rest', async (_, through) => {
  const maps = `map_Kd color.png\nmap_Ka color.png\nnorm -bm 0.5 -s 2 2 dents.png\nmap_ao ao.png\nmap_Ks shine.png`;
  const { root, skin, warnings } = await exported(
    `newmtl skin\n${maps}\nmap_Pr rough.png\ndisp height.png\nnewmtl twin\nmap_Ks gone.png`,
    through,
  );
  const namesOf = (list) => list.map((one) => one.getName());
  expect([namesOf(root.listMeshes()), namesOf(root.listMaterials())]).toEqual([
    ['Body', 'Arm'],
    ['skin', 'twin'],
  ]);
  const specular = skin.getExtension('KHR_materials_specular').getSpecularColorTexture();
  const textures = [
    skin.getBaseColorTexture(),
    skin.getNormalTexture(),
    skin.getOcclusionTexture(),
    specular,
  ];
  expect(textures.map((texture) => texture.getSize()[0])).toEqual([1, 2, 4, 8]);
  const scale = skin.getNormalTextureInfo().getExtension('KHR_texture_transform').getScale();
  expect([skin.getNormalScale(), scale, skin.getMetallicFactor()]).toEqual([0.5, [2, 2], 0]);
  expect(warnings).toEqual([
    expect.stringMatching(
      /a\.mtl held: the roughness map "rough\.png"; the displacement map "height\.png"; the map "gone\.png"/,
    ),
  ]);
});

test.each([
  ['', 'map_Bump dents.png', false],
  ['', 'bump wall_nrm.png', true],
  ["# Blender 4.1.0 MTL File: 'None'", 'map_Bump -bm 1.000000 dents.png', true],
])('after %j, %j is a normal map: %s', async (heading, line, isNormal) => {
  const { skin, warnings } = await exported(`${heading}\nnewmtl skin\n${line}\nnewmtl twin`);
  expect([skin.getNormalTexture() !== null, warnings.length === 0]).toEqual([isNormal, isNormal]);
});
