import type { Accessor, Mesh as GltfMesh, Primitive } from '@gltf-transform/core';
import { memoize } from '../../../rig/memoize.ts';
import type { Mesh, Part } from '../../../rig/rig.ts';
import { materialWriter } from './materials.ts';
import { tidyInfluences, toUnitLength } from './repair.ts';
import type { Writing } from './writing.ts';

/** Index 65,535 restarts a primitive, so 16 bits reach only this many vertices. */
const MOST_SHORT_VERTICES = 65_535;
/** A morph target that moves a smaller share of its numbers is stored sparsely. */
const SPARSE_SHARE = 0.25;

/** three.js takes a target that lacks what another has for a copy of the mesh, so such gaps are filled with zeros. */
function addTargets(
  primitive: Primitive,
  { targets = [], positions, normals }: Mesh,
  writing: Writing,
): void {
  if (targets.length === 0) return;
  const zeros = new Float32Array(positions.length);
  const bendsNormals = normals && targets.some((target) => target.normals);
  const offsets = (array: Float32Array = zeros): Accessor => {
    const moved = array.reduce((count, offset) => count + Number(offset !== 0), 0);
    return writing
      .accessor(array, 'offsets', 'VEC3')
      .setSparse(moved > 0 && moved < SPARSE_SHARE * array.length);
  };
  for (const [i, target] of targets.entries()) {
    const written = writing.document
      .createPrimitiveTarget(String(i))
      .setAttribute('POSITION', offsets(target.positions));
    if (bendsNormals) written.setAttribute('NORMAL', offsets(target.normals));
    primitive.addTarget(written);
  }
}

function createPrimitive(mesh: Mesh, writing: Writing): Primitive {
  const { positions, indices, normals, uvs = [], colors } = mesh;
  const primitive = writing.document.createPrimitive();
  primitive.setAttribute('POSITION', writing.accessor(positions, 'positions', 'VEC3'));
  if (indices) {
    const isShort = positions.length / 3 <= MOST_SHORT_VERTICES;
    const narrow = (wide: Uint32Array): Uint16Array | Uint32Array => (isShort ? new Uint16Array(wide) : wide);
    primitive.setIndices(writing.accessor(indices, `indices ${isShort}`, 'SCALAR', narrow));
  }
  if (normals) {
    primitive.setAttribute(
      'NORMAL',
      writing.accessor(normals, 'normals', 'VEC3', (array) => toUnitLength(array, 3)),
    );
  }
  for (const [set, uv] of uvs.entries())
    primitive.setAttribute(`TEXCOORD_${set}`, writing.accessor(uv, `uvs ${set}`, 'VEC2'));
  if (colors) primitive.setAttribute('COLOR_0', writing.accessor(colors, 'colors', 'VEC4'));
  addTargets(primitive, mesh, writing);
  return primitive;
}

/** Gives a function that makes a glTF mesh of parts. Parts that look the same as earlier ones get the same mesh. */
export function meshWriter(writing: Writing): (parts: readonly Part[]) => GltfMesh {
  const materialOf = materialWriter(writing);
  const tidy = memoize(tidyInfluences);
  let count = 0;
  const numberOf = memoize((_: object) => count++);
  const meshes = new Map<string, GltfMesh>();

  return (parts) => {
    const key = parts.map(({ mesh, material, skin }) => [numberOf(mesh), numberOf(material), !skin]).join();
    const known = meshes.get(key);
    if (known) return known;
    const written = writing.document.createMesh();
    for (const { mesh, material, skin } of parts) {
      const primitive = createPrimitive(mesh, writing).setMaterial(materialOf(material));
      if (skin && mesh.influences) {
        const { joints, weights } = tidy(mesh.influences);
        primitive.setAttribute('JOINTS_0', writing.accessor(joints, 'joints', 'VEC4'));
        primitive.setAttribute('WEIGHTS_0', writing.accessor(weights, 'weights', 'VEC4'));
      }
      written.addPrimitive(primitive);
    }
    meshes.set(key, written);
    return written;
  };
}
