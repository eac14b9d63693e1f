type Numbers = Uint8Array | Uint32Array | Float32Array | Float64Array;

/**
 * `array` with another length, and zeros where it has grown. The old one must not be used again. An array that grows by
 * a little gets an eighth to spare, so that growing a member at a time costs each the same at any count.
 */
export function resized<Values extends Numbers>(array: Values, length: number): Values {
  const Kind = array.constructor as new (
    from: number | ArrayBufferLike,
    at?: number,
    length?: number,
  ) => Values;
  const room = array.buffer.byteLength / array.BYTES_PER_ELEMENT;
  if (length >= array.length && length <= room) return new Kind(array.buffer, 0, length);
  const roomy = Math.ceil(1.125 * array.length);
  const copy = new Kind(length > array.length ? Math.max(length, roomy) : length);
  copy.set(array.subarray(0, length));
  return copy.subarray(0, length) as Values;
}
