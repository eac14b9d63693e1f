/// <reference path="./draco3d.d.ts" />

import type { DecoderModule, Mesh } from 'draco3d';
import wasmUri from 'draco3d/draco_decoder.wasm?url&inline';
import createDecoderModule from 'draco3d/draco_decoder_nodejs.js';
import { RigstageError } from '../../../rig/error.ts';
import type { Budget } from '../../budget.ts';
import { damaged } from '../../damage.ts';
import { enforceLimit } from '../../limits.ts';
import type { Bytes } from '../../model-file.ts';
import { neededDraco } from '../file/extensions.ts';
import type { Gltf, GltfAccessor, GltfPrimitive } from '../file/schema.ts';
import { isUndrawn, TRIANGLES } from '../file/schema.ts';
import type { Accessors } from './accessors.ts';
import { decodeDataUri } from './buffers.ts';
import { readDracoCounts } from './draco-header.ts';
import { ARRAY_TYPES, ELEMENT_SIZES, type Numbers } from './unpack-accessor.ts';

const DATA_TYPES = {
  5120: 'DT_INT8',
  5121: 'DT_UINT8',
  5122: 'DT_INT16',
  5123: 'DT_UINT16',
  5125: 'DT_UINT32',
  5126: 'DT_FLOAT32',
} as const;

const INDICES: GltfAccessor = {
  componentType: 5125,
  type: 'SCALAR',
  count: 0,
  normalized: false,
  bufferView: undefined,
  byteOffset: 0,
  sparse: undefined,
};

/** Decompresses the primitives of one file. Its memory goes with it, so a failure spoils no other file. */
export class DracoReader {
  readonly #draco: DecoderModule;
  readonly #decoder: InstanceType<DecoderModule['Decoder']>;
  #vertices = 0;

  static async create(): Promise<DracoReader> {
    // Whatever it would print, it also throws.
    const options = { wasmBinary: decodeDataUri(wasmUri), printErr: (): void => {} };
    return new DracoReader(await createDecoderModule(options));
  }

  private constructor(draco: DecoderModule) {
    this.#draco = draco;
    this.#decoder = new draco.Decoder();
  }

  /** The primitive with accessors that hold its decompressed data, or nothing if it needs none. */
  decompress(
    primitive: GltfPrimitive,
    place: string,
    {
      gltf,
      views,
      accessors,
      budget,
    }: { gltf: Gltf; views: readonly Bytes[]; accessors: Accessors; budget: Budget },
  ): GltfPrimitive | undefined {
    const compressed = neededDraco(primitive, gltf);
    if (!compressed) return undefined;
    const bytes = views[compressed.bufferView];
    const source = `the Draco data of ${place}, in bufferViews[${compressed.bufferView}],`;
    const claimed = readDracoCounts(bytes);
    if (!claimed) throw damaged(`${source} is not a mesh in Draco's format 2.2`);
    enforceLimit('vertices', this.#vertices + claimed.vertices);
    budget.spend(12 * (claimed.triangles + claimed.vertices), source);

    try {
      const mesh = this.#decode(bytes, source);
      this.#vertices += mesh.num_points();
      enforceLimit('vertices', this.#vertices);
      const attributes = new Map(primitive.attributes);
      for (const [name, id] of compressed.attributes) {
        const index = attributes.get(name);
        if (index === undefined) continue;
        const accessor = gltf.accessors[index];
        budget.spend(4 * mesh.num_points() * ELEMENT_SIZES[accessor.type], source);
        const numbers = this.#readAttribute(mesh, id, accessor);
        if (numbers) attributes.set(name, accessors.add(accessor, numbers));
        else if (isUndrawn(name)) attributes.delete(name);
        else throw damaged(`${source} has no ${name} that fits accessors[${index}]`);
      }
      const triangles = this.#copyOut(INDICES, 3 * mesh.num_faces(), (size, address) =>
        this.#decoder.GetTrianglesUInt32Array(mesh, size, address),
      );
      if (!triangles) throw damaged(`${source} has no triangles`);
      this.#draco.destroy(mesh);
      return { ...primitive, attributes, indices: accessors.add(INDICES, triangles), mode: TRIANGLES };
    } catch (error) {
      // Some damage makes the decoder trap, where most makes it report a failure.
      throw error instanceof RigstageError ? error : damaged(`${source} cannot be decoded`);
    }
  }

  #decode(bytes: Bytes, source: string): Mesh {
    const draco = this.#draco;
    const buffer = new draco.DecoderBuffer();
    buffer.Init(new Int8Array(bytes.buffer, bytes.byteOffset, bytes.length), bytes.length);
    const mesh = new draco.Mesh();
    const status = this.#decoder.DecodeBufferToMesh(buffer, mesh);
    if (!status.ok()) throw damaged(`${source} cannot be decoded (${status.error_msg()})`);
    draco.destroy(buffer);
    return mesh;
  }

  #readAttribute(mesh: Mesh, id: number, accessor: GltfAccessor): Numbers | undefined {
    const attribute = this.#decoder.GetAttributeByUniqueId(mesh, id);
    const components = ELEMENT_SIZES[accessor.type];
    const isMissing = 'ptr' in attribute && attribute.ptr === 0;
    if (isMissing || attribute.num_components() !== components) return undefined;
    const type = this.#draco[DATA_TYPES[accessor.componentType]];
    return this.#copyOut(accessor, components * mesh.num_points(), (size, address) =>
      this.#decoder.GetAttributeDataArrayForAllPoints(mesh, attribute, type, size, address),
    );
  }

  /** Has `write` fill a piece of the decoder's memory, and returns a copy of it, or nothing if `write` fails. */
  #copyOut(
    { componentType }: GltfAccessor,
    length: number,
    write: (size: number, address: number) => unknown,
  ): Numbers | undefined {
    const Type = ARRAY_TYPES[componentType];
    const size = length * Type.BYTES_PER_ELEMENT;
    const address = this.#draco._malloc(size);
    if (address === 0 || !write(size, address)) return undefined;
    const numbers = new Type(this.#draco.HEAPU8.slice(address, address + size).buffer);
    this.#draco._free(address);
    return numbers;
  }
}
