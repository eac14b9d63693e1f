// The start of a Draco 2.2 bitstream. The decoder allocates by these counts before anyone can ask it for them.
import type { Bytes } from '../../model-file.ts';

/** "DRACO", version 2.2, and 1 for a mesh of triangles. */
const SIGNATURE = [68, 82, 65, 67, 79, 2, 2, 1];
const METHOD_AT = 8;
const SEQUENTIAL = 0;
const FLAGS_HIGH_AT = 10;
const HAS_METADATA = 0x80;
const HEADER_SIZE = 11;

/** What the data claims to hold, or nothing if it is no Draco 2.2 mesh. Seams may add to the vertices. */
export function readDracoCounts(bytes: Bytes): { vertices: number; triangles: number } | undefined {
  if (SIGNATURE.some((byte, i) => bytes[i] !== byte)) return undefined;
  let at = HEADER_SIZE;
  const varint = (): number => {
    let value = 0;
    for (let scale = 1; at < bytes.length && scale < 2 ** 35; scale *= 128) {
      value += (bytes[at] & 127) * scale;
      if (bytes[at++] < 128) return value;
    }
    at = Infinity;
    return 0;
  };
  const skipName = (): void => {
    at += 1 + (bytes[at] ?? 0);
  };
  const skipMetadata = (): void => {
    for (let blocks = 1; blocks > 0 && at < bytes.length; ) {
      for (let entries = varint(); entries > 0 && at < bytes.length; entries--) {
        skipName();
        const size = varint();
        at += size;
      }
      // Each nested block follows its name.
      blocks += varint() - 1;
      if (blocks > 0) skipName();
    }
  };

  if (bytes[FLAGS_HIGH_AT] & HAS_METADATA) {
    for (let attributes = varint(); attributes > 0 && at < bytes.length; attributes--) {
      varint();
      skipMetadata();
    }
    skipMetadata();
  }
  const isSequential = bytes[METHOD_AT] === SEQUENTIAL;
  // Edgebreaker starts with its kind of traversal.
  if (!isSequential) at++;
  const [first, second] = [varint(), varint()];
  if (at > bytes.length) return undefined;
  return isSequential ? { triangles: first, vertices: second } : { vertices: first, triangles: second };
}
