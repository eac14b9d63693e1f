// fflate's own unzip checks no CRC, cuts a file that is longer than it says, and cannot inflate files one by one.
import { RigstageError } from '../../rig/error.ts';
import type { Bytes } from '../model-file.ts';
import { decodeText } from '../text/text-encoding.ts';

const END_SIGNATURE = 0x06054b50;
const ZIP64_LOCATOR_SIGNATURE = 0x07064b50;
const ENTRY_SIGNATURE = 0x02014b50;
const END_SIZE = 22;
const ZIP64_LOCATOR_SIZE = 20;
const ENTRY_SIZE = 46;
const LOCAL_HEADER_SIZE = 30;
const LONGEST_COMMENT = 0xffff;
const ZIP64_FIELD = 1;
/** Stands for a number that is given in the zip64 field. */
const WIDE = 0xffffffff;

export interface ZipEntry {
  readonly name: string;
  readonly isEncrypted: boolean;
  /** 0 is stored, 8 is deflated. */
  readonly method: number;
  readonly crc: number;
  /** Unzipped, as stated. */
  readonly size: number;
  readonly packed: Bytes;
}

export function damagedZip(fault: string): RigstageError {
  return new RigstageError('invalid-file', `${fault}. The zip is damaged: download or make it again.`);
}

/** Lists a zip's entries, by the layout of PKWARE's APPNOTE, section 4.3. `checkCount` may refuse so many. */
export function readDirectory(bytes: Bytes, checkCount: (count: number) => void): ZipEntry[] {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const within = (at: number, size: number): number => {
    if (at >= 0 && at + size <= bytes.length) return at;
    throw damagedZip(`its list of files points to byte ${at + size}, and it has ${bytes.length}`);
  };
  const u16 = (at: number): number => view.getUint16(within(at, 2), true);
  const u32 = (at: number): number => view.getUint32(within(at, 4), true);
  const u64 = (at: number): number => u32(at) + 2 ** 32 * u32(at + 4);
  const slice = (at: number, size: number): Bytes => bytes.subarray(within(at, size), at + size);

  const earliest = Math.max(bytes.length - END_SIZE - LONGEST_COMMENT, 0);
  let end = bytes.length - END_SIZE;
  while (end >= earliest && u32(end) !== END_SIGNATURE) end--;
  if (end < earliest) throw damagedZip('it does not end with a list of files, so it may be cut short');
  const locator = end - ZIP64_LOCATOR_SIZE;
  const end64 = locator >= 0 && u32(locator) === ZIP64_LOCATOR_SIGNATURE ? u64(locator + 8) : -1;
  const count = end64 < 0 ? u16(end + 10) : u64(end64 + 32);
  checkCount(count);

  let at = end64 < 0 ? u32(end + 16) : u64(end64 + 48);
  return Array.from({ length: count }, (_, index) => {
    const start = at;
    if (u32(start) !== ENTRY_SIGNATURE)
      throw damagedZip(`entry ${index + 1} of its list of files is missing`);
    const fields = start + ENTRY_SIZE + u16(start + 28);
    const fieldsEnd = fields + u16(start + 30);
    at = fieldsEnd + u16(start + 32);

    let field = fields;
    while (field < fieldsEnd && u16(field) !== ZIP64_FIELD) field += 4 + u16(field + 2);
    let wides = 0;
    const [size, packedSize, header] = [24, 20, 42]
      .map((offset) => u32(start + offset))
      .map((value) => (value === WIDE ? u64(field + 4 + 8 * wides++) : value));
    return {
      name: decodeText(slice(start + ENTRY_SIZE, u16(start + 28))),
      isEncrypted: (u16(start + 8) & 1) === 1,
      method: u16(start + 10),
      crc: u32(start + 16),
      size,
      packed: slice(header + LOCAL_HEADER_SIZE + u16(header + 26) + u16(header + 28), packedSize),
    };
  });
}
