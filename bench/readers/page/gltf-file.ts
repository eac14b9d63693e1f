type Numbers = Uint8Array | Uint16Array | Uint32Array | Float32Array;

const COMPONENT_TYPES: Record<string, number> = {
  Uint8Array: 5121,
  Uint16Array: 5123,
  Uint32Array: 5125,
  Float32Array: 5126,
};
const TYPES: Record<number, string> = { 1: 'SCALAR', 2: 'VEC2', 3: 'VEC3', 4: 'VEC4', 16: 'MAT4' };
const padding = (length: number): number => -length & 3;

/** Gathers accessors, each with a buffer view of its own as Blender writes them, and then makes the file. */
export class GltfFile {
  readonly #accessors: object[] = [];
  readonly #views: object[] = [];
  readonly #arrays: [offset: number, numbers: Numbers][] = [];
  #length = 0;

  /** `size` is the count of numbers in an element. */
  accessor(numbers: Numbers, size: number, range?: { min: number[]; max: number[] }): number {
    const { byteLength } = numbers;
    const bufferView = this.#views.push({ buffer: 0, byteOffset: this.#length, byteLength }) - 1;
    this.#arrays.push([this.#length, numbers]);
    this.#length += byteLength + padding(byteLength);
    const componentType = COMPONENT_TYPES[numbers.constructor.name];
    const accessor = { bufferView, componentType, count: numbers.length / size, type: TYPES[size], ...range };
    return this.#accessors.push(accessor) - 1;
  }

  /** A GLB, or JSON with its buffer in base64. */
  async finish(content: object, isBinary: boolean): Promise<BlobPart[]> {
    const binary = new Uint8Array(this.#length);
    for (const [offset, { buffer }] of this.#arrays) binary.set(new Uint8Array(buffer), offset);
    const write = (uri?: string): string =>
      JSON.stringify({
        asset: { version: '2.0' },
        ...content,
        accessors: this.#accessors,
        bufferViews: this.#views,
        buffers: [{ byteLength: binary.length, uri }],
      });
    if (!isBinary) {
      const reader = new FileReader();
      reader.readAsDataURL(new Blob([binary]));
      await new Promise((resolve) => reader.addEventListener('load', resolve));
      return [write(reader.result as string)];
    }
    const text = write();
    const json = text + ' '.repeat(padding(text.length));
    const header = Uint32Array.of(0x46546c67, 2, 28 + json.length + binary.length, json.length, 0x4e4f534a);
    return [header, json, Uint32Array.of(binary.length, 0x004e4942), binary];
  }
}
