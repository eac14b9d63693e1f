import {
  ClampToEdgeWrapping,
  Color,
  DoubleSide,
  FrontSide,
  LinearFilter,
  type Material,
  MeshBasicMaterial,
  MeshPhysicalMaterial,
  MeshStandardMaterial,
  MirroredRepeatWrapping,
  NearestFilter,
  NoColorSpace,
  RepeatWrapping,
  SRGBColorSpace,
  Texture,
  Vector2,
} from 'three';
import { decodePictures } from '../../engine/pack/decode-pictures.ts';
import { finishOf, type Picture, TEXTURE_SLOTS, type TextureSlot } from '../../rig/material.ts';
import type { Part, Rig } from '../../rig/rig.ts';
import type { Rgb } from '../../view/color.ts';

const WRAPS = { repeat: RepeatWrapping, mirror: MirroredRepeatWrapping, clamp: ClampToEdgeWrapping };

const toColor = (color: Rgb): Color => new Color().setRGB(...color, SRGBColorSpace);

function toMaterial({ material, mesh }: Part, pictures: ReadonlyMap<Picture, ImageBitmap>): Material {
  const toTexture = (slot: TextureSlot): Texture | null => {
    const source = material[slot];
    const image = source && pictures.get(source.picture);
    if (!source || !image) return null;
    const texture = new Texture(image);
    const [a, b, c, d, e, f] = source.transform ?? [1, 0, 0, 1, 0, 0];
    texture.matrix.set(a, c, e, b, d, f, 0, 0, 1);
    return Object.assign(texture, {
      wrapS: WRAPS[source.wrap[0]],
      wrapT: WRAPS[source.wrap[1]],
      magFilter: source.magnify === 'nearest' ? NearestFilter : LinearFilter,
      colorSpace: TEXTURE_SLOTS[slot].isColor ? SRGBColorSpace : NoColorSpace,
      channel: source.uvSet,
      flipY: false,
      matrixAutoUpdate: false,
      needsUpdate: true,
    });
  };
  const common = {
    name: material.name ?? '',
    color: toColor(material.color),
    map: toTexture('texture'),
    opacity: material.alpha === 'opaque' ? 1 : material.opacity,
    transparent: material.alpha === 'blend',
    alphaTest: material.alpha === 'mask' ? material.cutoff : 0,
    side: material.twoSided ? DoubleSide : FrontSide,
    vertexColors: Boolean(mesh.colors),
  };
  if (material.unlit) return new MeshBasicMaterial(common);
  const { normalScale = 1, occlusionStrength = 1, transmission } = material;
  const { metallic, roughness } = finishOf(material);
  const finishMap = toTexture('metallicRoughnessTexture');
  const lit = {
    ...common,
    flatShading: !mesh.normals,
    emissive: toColor(material.emissive),
    emissiveMap: toTexture('emissiveTexture'),
    metalness: metallic,
    roughness,
    metalnessMap: finishMap,
    roughnessMap: finishMap,
    normalMap: toTexture('normalTexture'),
    // A rig's v runs down its pictures, and three.js's runs up.
    normalScale: new Vector2(normalScale, -normalScale),
    aoMap: toTexture('occlusionTexture'),
    aoMapIntensity: occlusionStrength,
  };
  return transmission ? new MeshPhysicalMaterial({ ...lit, transmission }) : new MeshStandardMaterial(lit);
}

/** A material of three.js for each of a rig's parts. Parts that are alike share one. */
export async function toMaterials(rig: Rig, warnings: string[]): Promise<Material[]> {
  const pictures = new Map<Picture, ImageBitmap>();
  for (const [picture, decoded] of await decodePictures(rig, warnings)) {
    if (decoded.close) pictures.set(picture, decoded);
    else
      warnings.push(
        `The KTX2 picture "${picture.name}" was left out. Load the model with three.js's loaders.`,
      );
  }
  const made = new Map<Part['material'], Material[]>();
  return rig.parts.map((part) => {
    const kinds = made.get(part.material) ?? [];
    const kind = Number(Boolean(part.mesh.colors)) + 2 * Number(Boolean(part.mesh.normals));
    made.set(part.material, kinds);
    kinds[kind] ??= toMaterial(part, pictures);
    return kinds[kind];
  });
}
