import type { Material } from '../../../rig/material.ts';
import { memoize } from '../../../rig/memoize.ts';
import type { Mesh, MorphTarget, Part } from '../../../rig/rig.ts';
import { isObject } from '../file/json.ts';
import type { EntryWriter } from './entries.ts';
import type { Draft, GlbBuilder, Use } from './glb-builder.ts';
import { writeMaterial } from './materials.ts';
import { tidyInfluences, toUnitLength, toUnitTangents } from './repair.ts';

/** Index 65,535 restarts a primitive, so 16 bits reach only this many vertices. */
const MAX_SHORT_VERTICES = 65_535;
const VECTOR_TYPES = ['SCALAR', 'VEC2', 'VEC3', 'VEC4'] as const;

/** How many numbers a vertex glTF allows each attribute that is not drawn. */
const UNDRAWN_SIZES: readonly (readonly [RegExp, readonly number[]])[] = [
  [/^TANGENT$/, [4]],
  [/^COLOR_[1-9]\d*$/, [3, 4]],
  [/^_/, [1, 2, 3, 4]],
];

const REPAIRS = new Map<string, Use<Float32Array>['repair']>([
  ['NORMAL', (array) => toUnitLength(array, 3)],
  ['TANGENT', toUnitTangents],
]);

type Arrays = Map<string, Float32Array>;

/** A mesh's arrays of floats by their names in glTF. Uv sets that a texture needs, and it lacks, repeat its first. */
function listArrays(mesh: Mesh, uvSets: number, { warnings }: GlbBuilder): Arrays {
  const { positions, normals, uvs = [], colors, attributes = {} } = mesh;
  const vertices = positions.length / 3;
  const arrays: Arrays = new Map([['POSITION', positions]]);
  if (normals) arrays.set('NORMAL', normals);
  for (let set = 0; set < Math.max(uvs.length, uvSets); set++)
    arrays.set(`TEXCOORD_${set}`, uvs[set] ?? uvs[0] ?? new Float32Array(2 * vertices));
  if (colors) arrays.set('COLOR_0', colors);
  for (const [name, array] of Object.entries(attributes)) {
    if (
      UNDRAWN_SIZES.some(([pattern, sizes]) => pattern.test(name) && sizes.includes(array.length / vertices))
    )
      arrays.set(name, array);
    else
      warnings.add(
        `The vertex attribute ${name} is left out, because glTF allows none of its name and size.`,
      );
  }
  return arrays;
}

function writeArrays(
  arrays: Arrays,
  vertices: number,
  glb: GlbBuilder,
  areOffsets = false,
): Record<string, number> {
  const write = ([name, array]: [string, Float32Array]): [string, number] => [
    name,
    glb.accessor(array, {
      name: `${name} ${areOffsets}`,
      type: VECTOR_TYPES[array.length / vertices - 1],
      target: 'vertices',
      isBounded: name === 'POSITION',
      maySkipZeros: areOffsets,
      repair: areOffsets ? undefined : REPAIRS.get(name),
    }),
  ];
  return Object.fromEntries([...arrays].map(write));
}

/** three.js takes a target that lacks what another has for a copy of the mesh, so such gaps are filled with zeros. */
function writeTargets({ targets = [], positions }: Mesh, base: Arrays, glb: GlbBuilder): Draft[] | undefined {
  if (targets.length === 0) return undefined;
  const arraysOf = (target: MorphTarget): [string, Float32Array][] =>
    Object.entries({ ...target.attributes, POSITION: target.positions, NORMAL: target.normals }).flatMap(
      ([name, array]): [string, Float32Array][] => (array && base.has(name) ? [[name, array]] : []),
    );
  const lengths = new Map(targets.flatMap(arraysOf).map(([name, { length }]) => [name, length]));
  const zeros = [...lengths.set('POSITION', positions.length)].map(
    ([name, length]) => [name, new Float32Array(length)] as const,
  );
  return targets.map((target) =>
    writeArrays(new Map([...zeros, ...arraysOf(target)]), positions.length / 3, glb, true),
  );
}

function writeIndices({ indices, positions }: Mesh, glb: GlbBuilder): number | undefined {
  const isShort = positions.length / 3 <= MAX_SHORT_VERTICES;
  const repair = (wide: Uint32Array): Uint16Array | Uint32Array => (isShort ? new Uint16Array(wide) : wide);
  return (
    indices &&
    glb.accessor(indices, { name: `indices ${isShort}`, type: 'SCALAR', target: 'indices', repair })
  );
}

/** Other programs look for the names of morph targets in the mesh's extras. */
function withTargetNames(extras: unknown = {}, { targets = [] }: Mesh): unknown {
  const targetNames = targets.map(({ name }, i) => name ?? String(i));
  return isObject(extras) ? { ...extras, targetNames } : extras;
}

/**
 * Returns a function that makes a glTF mesh of parts, and returns its index. The first part names it. Parts that look
 * the same as earlier ones get the same mesh.
 */
export function meshWriter(
  glb: GlbBuilder,
  entries: EntryWriter,
): (parts: readonly Part[], weights?: readonly number[]) => number {
  const materialOf = memoize((material: Material) => {
    const { entry, uvSets } = writeMaterial(material, entries, glb.warnings);
    return { index: glb.add('materials', entry), uvSets };
  });
  const tidy = memoize(tidyInfluences);
  let count = 0;
  const numberOf = memoize((_: object) => count++);
  const meshes = new Map<string, number>();

  const writePrimitive = ({ mesh, material, skin }: Part): Draft => {
    const { index, uvSets } = materialOf(material);
    const arrays = listArrays(mesh, uvSets, glb);
    const attributes = writeArrays(arrays, mesh.positions.length / 3, glb);
    if (skin && mesh.influences) {
      const { joints, weights } = tidy(mesh.influences);
      attributes.JOINTS_0 = glb.accessor(joints, { name: 'joints', type: 'VEC4', target: 'vertices' });
      attributes.WEIGHTS_0 = glb.accessor(weights, { name: 'weights', type: 'VEC4', target: 'vertices' });
    }
    return {
      ...Object(entries.restore(mesh.gltf, 'meshes').primitive),
      attributes,
      indices: writeIndices(mesh, glb),
      material: index,
      targets: writeTargets(mesh, arrays, glb),
    };
  };

  return (parts, weights) => {
    const key = parts.map(({ mesh, material, skin }) => [numberOf(mesh), numberOf(material), !skin]).join();
    const known = meshes.get(key);
    if (known !== undefined) return known;
    const [{ mesh }] = parts;
    const { extras, extensions } = entries.restore(mesh.gltf, 'meshes');
    const index = glb.add('meshes', {
      name: mesh.name,
      primitives: parts.map(writePrimitive),
      weights,
      extras: mesh.targets?.some(({ name }) => name) ? withTargetNames(extras, mesh) : extras,
      extensions,
    });
    meshes.set(key, index);
    return index;
  };
}
