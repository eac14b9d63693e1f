import { BakedVertexAnimationManager } from '@babylonjs/core/BakedVertexAnimation/bakedVertexAnimationManager.js';
import { Bone } from '@babylonjs/core/Bones/bone.js';
import { Skeleton } from '@babylonjs/core/Bones/skeleton.js';
import { Constants } from '@babylonjs/core/Engines/constants.js';
import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { RawTexture } from '@babylonjs/core/Materials/Textures/rawTexture.js';
import { Texture } from '@babylonjs/core/Materials/Textures/texture.js';
import { Color3 } from '@babylonjs/core/Maths/math.color.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { VertexData } from '@babylonjs/core/Meshes/mesh.vertexData.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { toSrgb } from '../../../src/view/color.ts';
import type { CrowdData } from '../figure/crowds.ts';
import type { Batch } from '../figure/merge-figure.ts';
import { bakePalettes } from '../figure/pose-figure.ts';

const WRAPS = {
  repeat: Texture.WRAP_ADDRESSMODE,
  mirror: Texture.MIRROR_ADDRESSMODE,
  clamp: Texture.CLAMP_ADDRESSMODE,
};
const TRANSPARENCY = {
  opaque: StandardMaterial.MATERIAL_OPAQUE,
  mask: StandardMaterial.MATERIAL_ALPHATEST,
  blend: StandardMaterial.MATERIAL_ALPHABLEND,
};

export interface BakedClip {
  readonly manager: BakedVertexAnimationManager;
  /** Never posed, but Babylon skins only a mesh that has one. */
  readonly skeleton: Skeleton;
  /** Rows in one loop. They follow row 0, which Babylon plays on the first loop only. */
  readonly frames: number;
}

export function bakeClip({ figure, clip }: CrowdData, scene: Scene): BakedClip {
  const { frames, palettes } = bakePalettes(figure, clip, scene.getEngine().getCaps().maxTextureSize - 1);
  const width = 4 * figure.binds.length;
  const rows = new Float32Array(4 * width * (frames + 1));
  rows.set(palettes, 4 * width);
  const manager = new BakedVertexAnimationManager(scene);
  manager.texture = RawTexture.CreateRGBATexture(
    rows,
    width,
    frames + 1,
    scene,
    false,
    false,
    Texture.NEAREST_NEAREST,
    Constants.TEXTURETYPE_FLOAT,
  );
  const skeleton = new Skeleton('baked', 'baked', scene);
  new Bone('root', skeleton);
  return { manager, skeleton, frames };
}

export function babylonMaterial({ material }: Batch, scene: Scene): StandardMaterial {
  const { color, texture, unlit } = material;
  const standard = new StandardMaterial('look', scene);
  standard.diffuseColor = new Color3(...color);
  standard.ambientColor = new Color3(...color);
  standard.emissiveColor = new Color3(...(unlit ? color : material.emissive));
  standard.specularColor = new Color3(...material.specular);
  // A highlight about the half vector needs four times the exponent to look as tight as Phong's.
  standard.specularPower = 4 * material.shininess;
  standard.disableLighting = unlit;
  standard.backFaceCulling = !material.twoSided;
  standard.twoSidedLighting = material.twoSided;
  standard.sideOrientation = StandardMaterial.CounterClockWiseSideOrientation;
  standard.transparencyMode = TRANSPARENCY[material.alpha];
  standard.alphaCutOff = material.cutoff;
  if (material.alpha !== 'opaque') standard.alpha = material.opacity;
  if (texture) {
    const samplingMode =
      texture.magnify === 'nearest' ? Texture.NEAREST_LINEAR_MIPLINEAR : Texture.TRILINEAR_SAMPLINGMODE;
    const url = URL.createObjectURL(new Blob([texture.picture.bytes]));
    standard.diffuseTexture = Object.assign(new Texture(url, scene, { invertY: false, samplingMode }), {
      wrapU: WRAPS[texture.wrap[0]],
      wrapV: WRAPS[texture.wrap[1]],
      hasAlpha: material.alpha !== 'opaque',
      // Babylon's default of 4 would cost it time that the others do not spend.
      anisotropicFilteringLevel: 1,
    });
    standard.useAlphaFromDiffuseTexture = material.alpha === 'blend';
  }
  return standard;
}

export function babylonMesh(
  { indices, attributes }: Batch,
  material: StandardMaterial,
  baked: BakedClip,
): Mesh {
  const { joints, weights, colors, ...plain } = attributes;
  const mesh = new Mesh('batch', material.getScene());
  Object.assign(new VertexData(), plain, {
    indices: plain.positions.length / 3 < 0xffff ? Uint16Array.from(indices) : indices,
    matricesIndices: joints,
    matricesWeights: weights,
    // The standard material lights sRGB values as they are.
    colors: colors?.map((value, at) => (at % 4 === 3 ? value : toSrgb([value, 0, 0])[0])),
  }).applyToMesh(mesh);
  mesh.material = material;
  mesh.skeleton = baked.skeleton;
  mesh.bakedVertexAnimationManager = baked.manager;
  mesh.numBoneInfluencers = weights.reduce(
    (most, weight, at) => (weight > 0 ? Math.max(most, (at % 4) + 1) : most),
    1,
  );
  mesh.alwaysSelectAsActiveMesh = true;
  mesh.doNotSyncBoundingInfo = true;
  mesh.freezeWorldMatrix();
  return mesh;
}
