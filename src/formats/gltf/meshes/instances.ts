// EXT_mesh_gpu_instancing. A node's instances never move apart, so they become one mesh, and need no joints.
import { mat4d, quatd } from 'wgpu-matrix';
import { RigstageError } from '../../../rig/error.ts';
import type { Mesh, Part } from '../../../rig/rig.ts';
import { INSTANCING } from '../file/extensions.ts';
import { entryName } from '../file/json.ts';
import type { Reading } from '../reading.ts';

/**
 * For all the instances of a file, whatever its size, since instances make even a valid file grow thousands of times.
 */
const MAX_MIB = 256;

type Piece = Pick<Part, 'mesh' | 'material'>;

interface Instance {
  /** Both are 4x4. */
  readonly matrix: Float64Array;
  readonly normalMatrix: Float64Array;
  readonly isMirrored: boolean;
}

type Placements = Partial<Record<'TRANSLATION' | 'ROTATION' | 'SCALE', Float32Array>>;

function instanceAt({ TRANSLATION, ROTATION, SCALE }: Placements, i: number): Instance {
  const rotation = quatd.normalize([...(ROTATION?.subarray(4 * i, 4 * i + 4) ?? [0, 0, 0, 1])]);
  const turn = mat4d.fromQuat(rotation);
  const [x, y, z] = SCALE?.subarray(3 * i, 3 * i + 3) ?? [1, 1, 1];
  const matrix = mat4d.scale(turn, [x, y, z]);
  matrix.set(TRANSLATION?.subarray(3 * i, 3 * i + 3) ?? [], 12);
  // The inverse of the scale, at a size that leaves a normal's length alone where the scale is uniform.
  const size = Math.sign(x * y * z || 1) * (Math.max(Math.abs(y * z), Math.abs(z * x), Math.abs(x * y)) || 1);
  const normalMatrix = mat4d.scale(turn, [(y * z) / size, (z * x) / size, (x * y) / size]);
  return { matrix, normalMatrix, isMirrored: x * y * z < 0 };
}

function repeat<Numbers extends Float32Array | Uint16Array | Uint32Array>(
  one: Numbers,
  count: number,
): Numbers {
  const all = new (one.constructor as new (length: number) => Numbers)(count * one.length);
  for (let i = 0; i < count; i++) all.set(one, i * one.length);
  return all;
}

/** Transforms, in place, the first three of each `size` numbers. `w` is 1 for points and 0 for directions. */
function transform(vectors: Float32Array, size: number, m: Float64Array, w: number): void {
  for (let at = 0; at < vectors.length; at += size) {
    const x = vectors[at];
    const y = vectors[at + 1];
    const z = vectors[at + 2];
    for (let i = 0; i < 3; i++) vectors[at + i] = m[i] * x + m[4 + i] * y + m[8 + i] * z + m[12 + i] * w;
  }
}

/** A mesh with every typed array in it, however deep, replaced. */
function mapArrays<Value>(value: Value, map: (array: Float32Array) => Float32Array): Value {
  if (ArrayBuffer.isView(value)) return map(value as unknown as Float32Array) as Value;
  if (Array.isArray(value)) return value.map((item) => mapArrays(item, map)) as Value;
  if (typeof value !== 'object' || value === null) return value;
  const fields = Object.entries(value).map(([key, item]) => [
    key,
    key === 'gltf' ? item : mapArrays(item, map),
  ]);
  return Object.fromEntries(fields);
}

function mergeInstances(one: Mesh, placements: Placements, count: number): Mesh {
  const vertices = one.positions.length / 3;
  const triangles = one.indices ?? new Uint32Array(vertices).map((_, i) => i);
  const all = mapArrays({ ...one, indices: triangles }, (array) => repeat(array, count));
  for (let i = 0; i < count; i++) {
    const { matrix, normalMatrix, isMirrored } = instanceAt(placements, i);
    const own = (array: Float32Array): Float32Array =>
      array.subarray((i * array.length) / count, ((i + 1) * array.length) / count);
    for (const shape of [all, ...(all.targets ?? [])]) {
      if (shape.positions) transform(own(shape.positions), 3, matrix, Number(shape === all));
      if (shape.normals) transform(own(shape.normals), 3, normalMatrix, 0);
      if (!shape.attributes?.TANGENT) continue;
      const tangents = own(shape.attributes.TANGENT);
      const size = tangents.length / vertices;
      transform(tangents, size, matrix, 0);
      if (isMirrored && size === 4) for (let at = 3; at < tangents.length; at += 4) tangents[at] *= -1;
    }
    for (let at = 0; at < triangles.length; at++) {
      // A reflection turns triangles over, which swapping two corners undoes.
      const corner = isMirrored ? at + [1, -1, 0][at % 3] : at;
      all.indices[i * triangles.length + at] = triangles[corner] + i * vertices;
    }
  }
  return all;
}

/** Makes the instances of one file's nodes. */
export class Instancer {
  readonly #reading: Reading;
  #bytes = 0;

  constructor(reading: Reading) {
    this.#reading = reading;
  }

  /** The pieces of a node's mesh, each with all the node's instances in it. */
  repeat(pieces: readonly Piece[], node: number): readonly Piece[] {
    const { gltf, accessors, warnings, passthrough } = this.#reading;
    const { name, skin, extensions } = gltf.nodes[node];
    const attributes = extensions?.[INSTANCING]?.attributes;
    const first = [...(attributes?.values() ?? [])].find((index) => index !== undefined);
    if (!attributes || first === undefined) return pieces;
    const place = entryName('nodes', node, name);
    if (skin !== undefined) {
      warnings.add(`${place} has both a skin and instances. Its skin alone places it, so it is shown once.`);
      return pieces;
    }

    const { count } = gltf.accessors[first];
    for (const { mesh } of pieces) this.#spend(mesh, count, place);
    const placements: Placements = {};
    for (const key of ['TRANSLATION', 'ROTATION', 'SCALE'] as const) {
      const index = attributes.get(key);
      if (index === undefined) continue;
      placements[key] = accessors.floats(index, {
        place: `${place}.extensions.${INSTANCING}.attributes.${key}`,
        types: [key === 'ROTATION' ? 'VEC4' : 'VEC3'],
        vertices: count,
        fractions: key === 'ROTATION',
      });
    }
    passthrough.leaveOut(`the extension ${INSTANCING}, whose instances are merged into plain meshes`);
    if (count === 0) return [];
    return pieces.map((piece) => ({ ...piece, mesh: mergeInstances(piece.mesh, placements, count) }));
  }

  #spend(mesh: Mesh, count: number, place: string): void {
    // Placing an instance, or one of its morph targets, takes about as long as copying 256 bytes.
    let bytes = 256 * (1 + (mesh.targets?.length ?? 0)) + (mesh.indices ? 0 : mesh.positions.byteLength / 3);
    mapArrays(mesh, (array) => {
      bytes += array.byteLength;
      return array;
    });
    this.#bytes += count * bytes;
    if (this.#bytes <= MAX_MIB * 2 ** 20) return;
    throw new RigstageError(
      'too-large',
      `${place} has ${count.toLocaleString('en')} instances, which take the file's instances past ${MAX_MIB} MiB. Load the mesh alone, and show it as a crowd.`,
    );
  }
}
