import * as lite from '@babylonjs/lite';
import { Document, WebIO } from '@gltf-transform/core';
import { toLinear } from '../../../src/view/color.ts';
import type { Batch } from '../figure/merge-figure.ts';

const SEMANTICS = {
  positions: ['POSITION', 'VEC3'],
  normals: ['NORMAL', 'VEC3'],
  uvs: ['TEXCOORD_0', 'VEC2'],
  colors: ['COLOR_0', 'VEC4'],
  joints: ['JOINTS_0', 'VEC4'],
  weights: ['WEIGHTS_0', 'VEC4'],
} as const;
const WRAPS = { repeat: 'repeat', mirror: 'mirror-repeat', clamp: 'clamp-to-edge' } as const;

/** Babylon Lite makes skinned meshes only from glTF, so the batches go through a file. Gives a mesh for each. */
export async function liteMeshes(
  engine: lite.EngineContext,
  batches: readonly Batch[],
  boneCount: number,
): Promise<lite.Mesh[]> {
  const file = new Document();
  const buffer = file.createBuffer();
  const root = file.createNode();
  file.getRoot().setDefaultScene(file.createScene().addChild(root));
  const skin = file.createSkin();
  for (const bone of Array.from({ length: boneCount }, () => file.createNode())) {
    root.addChild(bone);
    skin.addJoint(bone);
  }
  for (const [index, { indices, attributes }] of batches.entries()) {
    const short = attributes.positions.length / 3 < 0xffff;
    const corners = file
      .createAccessor('', buffer)
      .setArray(short ? Uint16Array.from(indices) : indices.slice());
    const primitive = file.createPrimitive().setIndices(corners);
    for (const [name, values] of Object.entries(attributes)) {
      const [semantic, type] = SEMANTICS[name as keyof typeof SEMANTICS];
      const array = name === 'joints' ? Uint16Array.from(values) : values.slice();
      primitive.setAttribute(semantic, file.createAccessor('', buffer).setType(type).setArray(array));
    }
    const name = String(index).padStart(6, '0');
    root.addChild(file.createNode(name).setMesh(file.createMesh(name).addPrimitive(primitive)).setSkin(skin));
  }
  const bytes = await new WebIO().writeBinary(file);
  const meshes = lite.getContainerMeshes(await lite.loadGltf(engine, new Blob([bytes])));
  return meshes.sort((a, b) => a.name.localeCompare(b.name));
}

/** Of Lite's own materials, only PBR takes a baked animation. */
export async function liteMaterial(
  engine: lite.EngineContext,
  { material }: Batch,
): Promise<lite.PbrMaterialProps> {
  const { texture, color, opacity, twoSided, alpha, unlit, shininess } = material;
  const picture =
    texture &&
    (await lite.loadTexture2D(engine, URL.createObjectURL(new Blob([texture.picture.bytes])), {
      addressModeU: WRAPS[texture.wrap[0]],
      addressModeV: WRAPS[texture.wrap[1]],
      magFilter: texture.magnify,
      invertY: false,
      srgb: true,
    }));
  const pbr = lite.createPbrMaterial({
    baseColorTexture: picture ?? lite.createSolidTexture2D(engine, 1, 1, 1),
    baseColorFactor: [...toLinear(color), alpha === 'opaque' ? 1 : opacity],
    // Occlusion, the roughness that matches Phong's exponent, and metalness.
    ormTexture: lite.createSolidTexture2D(engine, 1, (2 / (4 * shininess + 2)) ** 0.25, 0),
    doubleSided: twoSided,
    alphaBlend: alpha === 'blend',
  });
  if (unlit) lite.setPbrUnlit(pbr);
  return pbr;
}
