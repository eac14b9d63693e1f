import { RigstageError } from '../../../rig/error.ts';
import type { Material } from '../../../rig/material.ts';
import { texturesOf } from '../../../rig/material.ts';
import type { Mesh, MorphTarget } from '../../../rig/rig.ts';
import { label } from '../file/lenient.ts';
import { LAST_UV_SET } from '../file/material-schema.ts';
import type { Gltf, GltfPrimitive } from '../file/schema.ts';
import { isUndrawn, TRIANGLES } from '../file/schema.ts';
import type { Reading } from '../reading.ts';
import { readInfluences } from './influences.ts';
import { readTriangles } from './triangles.ts';

/** Roughly the size of a small object and the reference to it. */
export const OBJECT_BYTES = 128;

type Attributes = GltfPrimitive['attributes'];
type VectorType = 'SCALAR' | 'VEC2' | 'VEC3' | 'VEC4';

/** Primitives should agree on how many morph targets there are. Those with fewer get empty ones. */
export function countTargets({ primitives }: Gltf['meshes'][number]): number {
  return primitives.reduce((most, { targets }) => Math.max(most, targets.length), 0);
}

/** glTF itself has no place for them: exporters put them in the extras of the mesh, or of each primitive. */
export function nameTargets(mesh: Gltf['meshes'][number]): string[] {
  const length = countTargets(mesh);
  if (length === 0) return [];
  const lists = [mesh, ...mesh.primitives].map(({ extras }) => Object(extras).targetNames);
  const names: unknown[] = lists.find((list) => Array.isArray(list) && list.length > 0) ?? [];
  return Array.from({ length }, (_, i) => label(names[i]));
}

function toRgba(stored: Float32Array, vertices: number): Float32Array {
  const size = stored.length / vertices;
  const colors = new Float32Array(4 * vertices).fill(1);
  for (let vertex = 0; vertex < vertices; vertex++) {
    for (let i = 0; i < size; i++)
      colors[4 * vertex + i] = Math.min(Math.max(stored[size * vertex + i], 0), 1);
  }
  return colors;
}

/** Reads the attributes of one primitive. */
class VertexReader {
  readonly #place: string;
  readonly #vertices: number;
  readonly #reading: Reading;

  constructor(place: string, vertices: number, reading: Reading) {
    this.#place = place;
    this.#vertices = vertices;
    this.#reading = reading;
  }

  /** Exporters write NaN for the normals and uvs of degenerate faces, which is no reason to refuse a model. */
  read(
    attributes: Attributes,
    owner: string,
    name: string,
    ...types: VectorType[]
  ): Float32Array | undefined {
    const index = attributes.get(name);
    if (index === undefined) return undefined;
    const { accessors, arrays, budget, warnings } = this.#reading;
    const place = `${this.#place}.${owner}.${name}`;
    const use = { place, types, vertices: this.#vertices, fractions: name.startsWith('COLOR_') };
    if (name === 'POSITION') return accessors.floats(index, use);
    const array = accessors.uncheckedFloats(index, use);
    if (arrays.firstNonFinite(array) < 0) return array;
    budget.spend(array.byteLength, place);
    warnings.add(`${place} holds NaN or Infinity, which are replaced by 0.`);
    return array.map((value) => (Number.isFinite(value) ? value : 0));
  }

  /** Reads an attribute that is not drawn. Damage to it is no reason to refuse the model. */
  #readSpare(
    attributes: Attributes,
    owner: string,
    name: string,
    ...types: VectorType[]
  ): Float32Array | undefined {
    try {
      return this.read(attributes, owner, name, ...types);
    } catch (error) {
      if (!(error instanceof RigstageError && error.code === 'invalid-file')) throw error;
      this.#reading.passthrough.leaveOut(`the attribute ${name} where it is damaged`);
      return undefined;
    }
  }

  undrawn(
    stated: Attributes,
    owner: string,
    isChosen: (name: string) => boolean,
  ): Pick<Mesh, 'attributes'> | undefined {
    const arrays: [string, Float32Array][] = [];
    for (const name of stated.keys()) {
      const array = isChosen(name) && this.#readSpare(stated, owner, name, 'SCALAR', 'VEC2', 'VEC3', 'VEC4');
      if (array) arrays.push([name, array]);
    }
    return arrays.length > 0 ? { attributes: Object.fromEntries(arrays) } : undefined;
  }

  colors(attributes: Attributes): Float32Array | undefined {
    const stored = this.read(attributes, 'attributes', 'COLOR_0', 'VEC3', 'VEC4');
    if (!stored) return undefined;
    this.#reading.budget.spend(16 * this.#vertices, this.#place);
    return toRgba(stored, this.#vertices);
  }

  /** Every set, each under the file's number. Gaps repeat another set. */
  uvs(attributes: Attributes, material: Material): Float32Array[] | undefined {
    const used = texturesOf(material).map(({ uvSet }) => uvSet);
    const sets: (Float32Array | undefined)[] = [];
    for (const set of [0, ...used])
      sets[set] ??= this.read(attributes, 'attributes', `TEXCOORD_${set}`, 'VEC2');
    for (const name of attributes.keys()) {
      const set = name.startsWith('TEXCOORD_') ? Number(name.slice('TEXCOORD_'.length)) : -1;
      if (set > 0 && set <= LAST_UV_SET && Number.isInteger(set))
        sets[set] ??= this.#readSpare(attributes, 'attributes', name, 'VEC2');
    }
    while (sets.length > 0 && !sets.at(-1) && !used.includes(sets.length - 1)) sets.pop();
    let filler = sets.find((uv) => uv);
    for (const set of used.filter((set) => !sets[set])) {
      this.#reading.warnings.add(`${this.#place} lacks TEXCOORD_${set}, so its texture may look wrong.`);
      this.#reading.budget.spend(8 * this.#vertices, this.#place);
      filler ??= new Float32Array(2 * this.#vertices);
    }
    return filler && Array.from(sets, (uv) => uv ?? filler);
  }

  target(attributes: Attributes | undefined, index: number, hasNormals: boolean): MorphTarget {
    if (!attributes) return {};
    const positions = this.read(attributes, `targets[${index}]`, 'POSITION', 'VEC3');
    const normals = hasNormals && this.read(attributes, `targets[${index}]`, 'NORMAL', 'VEC3');
    const others = this.undrawn(
      attributes,
      `targets[${index}]`,
      (name) => name !== 'POSITION' && name !== 'NORMAL',
    );
    return { ...(positions && { positions }), ...(normals && { normals }), ...others };
  }
}

/** A primitive as a mesh, or nothing if it has no triangles. */
export function readMesh(
  stated: GltfPrimitive,
  place: string,
  material: Material,
  targetNames: readonly string[],
  reading: Reading,
): Mesh | undefined {
  const leaveOut = (reason: string): undefined => {
    reading.warnings.add(`${place} is left out: ${reason}.`);
    reading.passthrough.leaveOut('primitives that are not triangles, such as points and lines');
  };
  if (stated.mode < TRIANGLES) return leaveOut('points and lines are not drawn');
  const primitive = reading.draco?.decompress(stated, place, reading) ?? stated;
  const { attributes } = primitive;
  const position = attributes.get('POSITION');
  if (position === undefined) return leaveOut('it has no positions');
  const positions = reading.accessors.floats(position, {
    place: `${place}.attributes.POSITION`,
    types: ['VEC3'],
  });
  const vertices = positions.length / 3;
  const indices = readTriangles(primitive, place, vertices, reading);
  if ((indices ?? positions).length === 0) return leaveOut('it has no triangles');

  const reader = new VertexReader(place, vertices, reading);
  const normals = reader.read(attributes, 'attributes', 'NORMAL', 'VEC3');
  const uvs = reader.uvs(attributes, material);
  const colors = reader.colors(attributes);
  const influences = readInfluences(primitive, place, vertices, reading);
  reading.budget.spend(OBJECT_BYTES * targetNames.length, place);
  const targets = targetNames.map((name, i) => ({
    ...(name && { name }),
    ...reader.target(primitive.targets[i], i, normals !== undefined),
  }));
  return {
    positions,
    ...(indices && { indices }),
    ...(normals && { normals }),
    ...(uvs && { uvs }),
    ...(colors && { colors }),
    ...(influences && { influences }),
    ...(targets.length > 0 && { targets }),
    ...reader.undrawn(attributes, 'attributes', isUndrawn),
  };
}
