import type { Accessor, Document, GLTF } from '@gltf-transform/core';
import type { Warnings } from '../../model-file.ts';

type Numbers = Float32Array | Uint16Array | Uint32Array;

/** The document under way. */
export class Writing {
  readonly document: Document;
  readonly warnings: Warnings;
  readonly #accessors = new Map<Numbers, Map<string, Accessor>>();

  constructor(document: Document, warnings: Warnings) {
    this.document = document;
    this.warnings = warnings;
  }

  /**
   * One accessor for each array and `use`, however many meshes or tracks share it: glTF forbids sharing across uses.
   * `repair` makes the array fit that use.
   */
  accessor<Source extends Numbers>(
    array: Source,
    use: string,
    type: GLTF.AccessorType,
    repair: (array: Source) => Numbers = (same) => same,
  ): Accessor {
    const byUse = this.#accessors.get(array) ?? new Map<string, Accessor>();
    this.#accessors.set(array, byUse);
    const known = byUse.get(use + type);
    if (known) return known;
    // Made on demand, since an empty buffer is an error.
    const buffer = this.document.getRoot().listBuffers()[0] ?? this.document.createBuffer();
    const accessor = this.document.createAccessor('', buffer).setType(type);
    byUse.set(use + type, accessor.setArray(repair(array) as Float32Array<ArrayBuffer>));
    return accessor;
  }
}
