import { sizeOf } from '../../rig/bounds/box.ts';
import type { Material, Picture } from '../../rig/material.ts';
import { memoize } from '../../rig/memoize.ts';
import type { Mesh, Vec3 } from '../../rig/rig.ts';
import type { Project, ProjectPart } from '../project.ts';
import { meshBounds } from './part-bounds.ts';
import { toVec3 } from './rest-pose.ts';

/** Indices of the parts on these joints or, if there are none, of the parts that are skinned to them. */
export function partsOf({ parts }: Project, joints: readonly number[]): number[] {
  const chosen = new Set(joints);
  const carried = [...parts.keys()].filter((part) => chosen.has(parts[part].joint));
  if (carried.length > 0) return carried;
  return [...parts.keys()].filter((part) => parts[part].skin?.joints.some((joint) => chosen.has(joint)));
}

export function changeParts(
  project: Project,
  indices: readonly number[],
  change: (part: ProjectPart) => ProjectPart,
): Project {
  const chosen = new Set(indices);
  return { ...project, parts: project.parts.map((part, index) => (chosen.has(index) ? change(part) : part)) };
}

export function setMaterial(project: Project, parts: readonly number[], changes: Partial<Material>): Project {
  const change = memoize((material: Material): Material => ({ ...material, ...changes }));
  return changeParts(project, parts, (part) => ({ ...part, material: change(part.material) }));
}

/** Lays a picture over the mesh as seen from the front, or from the side or above if it is flat that way. */
const withUvs = memoize((mesh: Mesh): Mesh => {
  if (mesh.uvs?.length) return mesh;
  const bounds = meshBounds(mesh);
  const size = sizeOf(bounds);
  const [across, up] = size[0] < 0.1 * size[2] ? [2, 1] : size[1] < 0.1 * size[2] ? [0, 2] : [0, 1];
  const share = (vertex: number, axis: number): number =>
    (mesh.positions[3 * vertex + axis] - bounds.min[axis]) / (size[axis] || 1);
  const uvs = new Float32Array((2 * mesh.positions.length) / 3);
  return { ...mesh, uvs: [uvs.map((_, i) => (i % 2 ? 1 - share(i >> 1, up) : share(i >> 1, across)))] };
});

const isWhite = (color: Material['color']): boolean => color.every((channel) => channel === 1);

/**
 * A picture that replaces another is laid on and tinted as that was. For a first one the colour, which multiplies it,
 * turns white. An opaque material takes the picture's `alpha`.
 */
export function setTexture(
  project: Project,
  parts: readonly number[],
  picture: Picture,
  alpha: Material['alpha'] = 'opaque',
): Project {
  const change = memoize(
    (material: Material): Material => ({
      ...material,
      texture: { uvSet: 0, wrap: ['repeat', 'repeat'], magnify: 'linear', ...material.texture, picture },
      color: material.texture ? material.color : [1, 1, 1],
      alpha: material.alpha === 'opaque' ? alpha : material.alpha,
    }),
  );
  return changeParts(project, parts, (part) => ({
    ...part,
    mesh: withUvs(part.mesh),
    material: change(part.material),
    ...(!part.material.texture && !isWhite(part.material.color) && { plainColor: part.material.color }),
  }));
}

/** The colour from before the texture comes back, unless another has been chosen since. */
export function removeTexture(project: Project, parts: readonly number[]): Project {
  const change = memoize(({ texture: _, ...material }: Material) =>
    memoize((color: Material['color']): Material => ({ ...material, color })),
  );
  return changeParts(project, parts, ({ plainColor, ...part }) => {
    const { color } = part.material;
    return { ...part, material: change(part.material)(plainColor && isWhite(color) ? plainColor : color) };
  });
}

/**
 * The endless floor would hide most of a picture, so it is switched off with the first picture, and on again when the
 * picture is removed.
 */
export function setBackdropPicture(project: Project, picture: Picture | undefined): Project {
  const { backdrop } = project;
  const floor = picture && backdrop.picture ? backdrop.floor : !picture;
  return { ...project, backdrop: { ...backdrop, picture, floor } };
}

/** Grows rigid parts about their pivots, and leaves their joints' children as they are. */
export function stretchParts(project: Project, parts: readonly number[], factors: Vec3): Project {
  const times = (vector: Vec3): Vec3 => toVec3(vector.map((value, axis) => value * factors[axis]));
  return changeParts(project, parts, (part) =>
    part.skin ? part : { ...part, offset: times(part.offset), stretch: times(part.stretch) },
  );
}
