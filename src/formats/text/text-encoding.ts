/** The text of a file as UTF-8 with no byte order mark. Only UTF-16, which its mark gives away, is copied. */
export function toUtf8(bytes: Uint8Array): Uint8Array {
  const mark = (bytes[0] << 8) | bytes[1];
  if (mark === 0xfffe || mark === 0xfeff) {
    const text = new TextDecoder(mark === 0xfffe ? 'utf-16le' : 'utf-16be').decode(bytes);
    return new TextEncoder().encode(text);
  }
  return mark === 0xefbb && bytes[2] === 0xbf ? bytes.subarray(3) : bytes;
}

const decoder = new TextDecoder();

export function decodeText(bytes: Uint8Array): string {
  return decoder.decode(toUtf8(bytes));
}
