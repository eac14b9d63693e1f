import { memoize } from '../../rig/memoize.ts';
import type { Mesh, Vec3, VertexAttributes } from '../../rig/rig.ts';
import type { ProjectPart } from '../project.ts';

function mapVectors(vectors: Float32Array, factor: Vec3, offset: Vec3 = [0, 0, 0]): Float32Array {
  const mapped = new Float32Array(vectors.length);
  for (let axis = 0; axis < 3; axis++) {
    for (let i = axis; i < vectors.length; i += 3) mapped[i] = vectors[i] * factor[axis] + offset[axis];
  }
  return mapped;
}

function normalise(vectors: Float32Array): Float32Array {
  for (let at = 0; at < vectors.length; at += 3) {
    const length = Math.sqrt(vectors[at] ** 2 + vectors[at + 1] ** 2 + vectors[at + 2] ** 2) || 1;
    for (let i = at; i < at + 3; i++) vectors[i] /= length;
  }
  return vectors;
}

function reverseWinding({ indices, positions }: Mesh): Uint32Array {
  const reversed = indices?.slice() ?? new Uint32Array(positions.length / 3).map((_, i) => i);
  for (let at = 0; at < reversed.length; at += 3) {
    const first = reversed[at];
    reversed[at] = reversed[at + 1];
    reversed[at + 1] = first;
  }
  return reversed;
}

/** A tangent is a direction in the surface and, as a fourth number, a handedness, which a reflection reverses. */
function stretchTangents(attributes: VertexAttributes, vertices: number, factor: Vec3): VertexAttributes {
  const { TANGENT } = attributes;
  if (TANGENT?.length === 3 * vertices) return { ...attributes, TANGENT: mapVectors(TANGENT, factor) };
  if (TANGENT?.length !== 4 * vertices) return attributes;
  const factors = [...factor, Math.sign(factor[0] * factor[1] * factor[2])];
  return { ...attributes, TANGENT: TANGENT.map((value, i) => value * factors[i % 4]) };
}

function stretchMesh(mesh: Mesh, stretch: Vec3): Mesh {
  if (stretch.every((factor) => factor === 1)) return mesh;
  const [x, y, z] = stretch;
  const mean = Math.cbrt(Math.abs(x * y * z));
  const inverse: Vec3 = [mean / x, mean / y, mean / z];
  const withTangents = ({ attributes }: Pick<Mesh, 'attributes'>): Pick<Mesh, 'attributes'> | undefined =>
    attributes && {
      attributes: stretchTangents(attributes, mesh.positions.length / 3, [x / mean, y / mean, z / mean]),
    };
  const targets = mesh.targets?.map(({ positions, normals, ...target }) => ({
    ...target,
    ...withTangents(target),
    ...(positions && { positions: mapVectors(positions, stretch) }),
    ...(normals && { normals: mapVectors(normals, inverse) }),
  }));
  return {
    ...mesh,
    ...withTangents(mesh),
    ...(mesh.normals && { normals: normalise(mapVectors(mesh.normals, inverse)) }),
    ...(targets && { targets }),
    ...(x * y * z < 0 && { indices: reverseWinding(mesh) }),
  };
}

/** By the identity of all three, so that a change of colour makes no new mesh, and a dragged pivot leaves none behind. */
const place = memoize((mesh: Mesh) =>
  memoize((stretch: Vec3) => {
    const stretched = stretchMesh(mesh, stretch);
    return memoize((offset: Vec3): Mesh => {
      if (stretched === mesh && offset.every((distance) => distance === 0)) return mesh;
      return { ...stretched, positions: mapVectors(mesh.positions, stretch, offset) };
    });
  }),
);

/** A part's mesh in the space of its joint, or of its skin. */
export function placedMesh({ mesh, skin, stretch, offset }: ProjectPart): Mesh {
  return skin ? mesh : place(mesh)(stretch)(offset);
}
