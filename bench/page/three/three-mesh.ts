import * as three from 'three';
import type { Texture } from '../../../src/rig/material.ts';
import type { CrowdData } from '../figure/crowds.ts';
import { ATTRIBUTE_SIZES, type Attribute, type Batch } from '../figure/merge-figure.ts';
import { clipSphere } from '../figure/pose-figure.ts';

const ATTRIBUTE_NAMES = {
  positions: 'position',
  normals: 'normal',
  uvs: 'uv',
  colors: 'color',
  joints: 'skinIndex',
  weights: 'skinWeight',
};
const WRAPS = {
  repeat: three.RepeatWrapping,
  mirror: three.MirroredRepeatWrapping,
  clamp: three.ClampToEdgeWrapping,
};

export function srgb([red, green, blue]: readonly number[]): three.Color {
  return new three.Color().setRGB(red, green, blue, three.SRGBColorSpace);
}

export async function threeTexture({ picture, wrap, magnify }: Texture): Promise<three.Texture> {
  const image = await createImageBitmap(new Blob([picture.bytes]), { premultiplyAlpha: 'none' });
  const filter = magnify === 'nearest' ? three.NearestFilter : three.LinearFilter;
  const texture = new three.Texture(image, three.UVMapping, WRAPS[wrap[0]], WRAPS[wrap[1]], filter);
  return Object.assign(texture, { flipY: false, colorSpace: three.SRGBColorSpace, needsUpdate: true });
}

export async function threeMaterial({ material, attributes }: Batch): Promise<three.Material> {
  const common = {
    color: srgb(material.color),
    map: material.texture ? await threeTexture(material.texture) : null,
    vertexColors: Boolean(attributes.colors),
    side: material.twoSided ? three.DoubleSide : three.FrontSide,
    transparent: material.alpha === 'blend',
    opacity: material.alpha === 'opaque' ? 1 : material.opacity,
    alphaTest: material.alpha === 'mask' ? material.cutoff : 0,
  };
  if (material.unlit) return new three.MeshBasicMaterial(common);
  const lit = { ...common, emissive: srgb(material.emissive), flatShading: !attributes.normals };
  if (Math.max(...material.specular) === 0) return new three.MeshLambertMaterial(lit);
  return new three.MeshPhongMaterial({
    ...lit,
    specular: srgb(material.specular),
    shininess: material.shininess,
  });
}

/** One geometry with a group a batch, so that all materials share a figure's skeleton and culling. */
export function threeGeometry(batches: readonly Batch[], sphere: three.Sphere): three.BufferGeometry {
  const geometry = new three.BufferGeometry();
  const firstVertices: number[] = [];
  const indices: number[] = [];
  let vertexCount = 0;
  batches.forEach((batch, material) => {
    if (batch.indices.length > 0) geometry.addGroup(indices.length, batch.indices.length, material);
    for (const index of batch.indices) indices.push(vertexCount + index);
    firstVertices.push(vertexCount);
    vertexCount += batch.attributes.positions.length / 3;
  });
  for (const [name, threeName] of Object.entries(ATTRIBUTE_NAMES) as [Attribute, string][]) {
    if (!batches.some(({ attributes }) => attributes[name])) continue;
    const size = ATTRIBUTE_SIZES[name];
    const values = new (name === 'joints' ? Uint16Array : Float32Array)(size * vertexCount);
    for (const [i, { attributes }] of batches.entries())
      values.set(attributes[name] ?? [], size * firstVertices[i]);
    geometry.setAttribute(threeName, new three.BufferAttribute(values, size));
  }
  geometry.boundingSphere = sphere;
  return geometry.setIndex(indices);
}

export function threeSphere({ figure, clip }: CrowdData): three.Sphere {
  const { centre, radius } = clipSphere(figure, clip);
  return new three.Sphere(new three.Vector3(...centre), radius);
}
