import { unzlibSync } from 'fflate';
import { messageOf } from '../../../rig/error.ts';
import type { Budget } from '../../budget.ts';
import { damaged } from '../../damage.ts';
import type { Bytes } from '../../model-file.ts';
import { type FbxRecord, type Numbers, type NumbersType, RECORD_COST, type Value } from './record.ts';
import { StringReader } from './strings.ts';

const BYTE_ORDER_AT = 22;
const VERSION_AT = 23;
const HEADER_SIZE = 27;
/** From this version on, a record's three counts take 64 bits each. */
const WIDE_VERSION = 7500;
/** An array starts with its type, length, encoding and stored size. */
const ARRAY_HEADER_SIZE = 13;
/** Deflate cannot pack more tightly than this. */
const BEST_RATIO = 1032;

/** The bytes that a number of each type takes. The type of an array is the same letter in lower case. */
const SIZES: Readonly<Record<string, number>> = { B: 1, C: 1, Z: 1, Y: 2, I: 4, F: 4, L: 8, D: 8 };

class BinaryFile {
  readonly bytes: Bytes;
  readonly view: DataView;
  readonly strings: StringReader;
  readonly budget: Budget;
  readonly isLittle: boolean;
  readonly #countSize: number;

  constructor(bytes: Bytes, budget: Budget) {
    this.bytes = bytes;
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    this.strings = new StringReader(bytes);
    this.budget = budget;
    this.isLittle = bytes[BYTE_ORDER_AT] === 0;
    this.#countSize = binaryVersion(bytes) >= WIDE_VERSION ? 8 : 4;
  }

  /** The records from `start` on, up to `end` or an empty one. Only a nested list may lack that. */
  list(start: number, end: number): FbxRecord[] {
    const records: FbxRecord[] = [];
    const size = this.#countSize;
    const isOutermost = start === HEADER_SIZE;
    for (let at = start; at < end || isOutermost; ) {
      const nameAt = at + 3 * size + 1;
      const next = nameAt > end ? nameAt : this.#count(at);
      if (next === 0) break;
      if (next > end) {
        throw damaged(
          isOutermost ? `it is cut short at byte ${end}` : `the record at byte ${at} runs past its parent`,
        );
      }
      const valuesAt = nameAt + this.bytes[nameAt - 1];
      const childrenAt = valuesAt + this.#count(at + 2 * size);
      if (childrenAt > next) throw damaged(`the record at byte ${at} is shorter than its content`);
      records.push(new BinaryRecord(this, this.strings.read(nameAt, valuesAt), valuesAt, childrenAt, next));
      at = next;
    }
    this.budget.spend(RECORD_COST * records.length, 'The number of its records');
    return records;
  }

  /** A 64-bit integer, as the nearest double. */
  long(view: DataView, at: number): number {
    const { isLittle } = this;
    return (
      view.getInt32(isLittle ? at + 4 : at, isLittle) * 2 ** 32 +
      view.getUint32(isLittle ? at : at + 4, isLittle)
    );
  }

  #count(at: number): number {
    if (this.#countSize === 4) return this.view.getUint32(at, this.isLittle);
    const count = this.long(this.view, at);
    return count < 0 ? Number.POSITIVE_INFINITY : count;
  }
}

class BinaryRecord implements FbxRecord {
  readonly name: string;
  readonly #file: BinaryFile;
  readonly #valuesAt: number;
  readonly #childrenAt: number;
  readonly #end: number;

  constructor(file: BinaryFile, name: string, valuesAt: number, childrenAt: number, end: number) {
    this.name = name;
    this.#file = file;
    this.#valuesAt = valuesAt;
    this.#childrenAt = childrenAt;
    this.#end = end;
  }

  children(): FbxRecord[] {
    return this.#file.list(this.#childrenAt, this.#end);
  }

  values(): Value[] {
    const { bytes, view, strings, isLittle } = this.#file;
    const end = this.#childrenAt;
    this.#file.budget.spend(end - this.#valuesAt, this.name);
    const values: Value[] = [];
    for (let at = this.#valuesAt; at < end; ) {
      const type = String.fromCharCode(bytes[at++]);
      const isCounted = type === 'S' || type === 'R';
      const size = isCounted ? 4 : SIZES[type];
      if (!(at + size <= end)) throw this.#damaged('has a value that is cut short, or of no known type');
      if (isCounted) {
        const start = at + size;
        at = start + view.getUint32(at, isLittle);
        if (at > end) throw this.#damaged('has a string that is cut short');
        values.push(type === 'S' ? strings.read(start, at) : bytes.subarray(start, at));
      } else {
        const value = this.#number(type, at);
        values.push(type === 'L' && !Number.isSafeInteger(value) ? view.getBigInt64(at, isLittle) : value);
        at += size;
      }
    }
    return values;
  }

  array<Result extends Numbers>(type: NumbersType<Result>): Result {
    return this.#decode(type, false);
  }

  bits(): Int32Array {
    return this.#decode(Int32Array, true);
  }

  #number(type: string, at: number): number {
    const { view, isLittle } = this.#file;
    if (type === 'L') return this.#file.long(view, at);
    if (type === 'D') return view.getFloat64(at, isLittle);
    if (type === 'I') return view.getInt32(at, isLittle);
    if (type === 'F') return view.getFloat32(at, isLittle);
    return type === 'Y' ? view.getInt16(at, isLittle) : view.getInt8(at);
  }

  #decode<Result extends Numbers>(type: NumbersType<Result>, asBits: boolean): Result {
    const file = this.#file;
    const { bytes, isLittle } = file;
    const header = this.#valuesAt;
    if (header === this.#childrenAt) return new type(0);
    const stored = String.fromCharCode(bytes[header] - 32);
    let at = header + ARRAY_HEADER_SIZE;
    if (!SIZES[stored] || at > this.#childrenAt) throw this.#damaged('is not an array');
    let { view } = file;
    const count = view.getUint32(header + 1, isLittle);
    const isPacked = view.getUint32(header + 5, isLittle) !== 0;
    const storedSize = view.getUint32(header + 9, isLittle);
    const size = count * SIZES[stored];
    if (at + storedSize > this.#childrenAt || size > storedSize * (isPacked ? BEST_RATIO : 1)) {
      throw this.#damaged(`claims ${count} numbers, which it cannot hold`);
    }
    file.budget.spend(8 * count, this.name);
    if (isPacked && count > 0) {
      view = this.#inflate(bytes.subarray(at, at + storedSize), size);
      at = 0;
    }

    const result = new type(count);
    if (stored === 'D') for (let i = 0; i < count; i++) result[i] = view.getFloat64(at + 8 * i, isLittle);
    else if (stored === 'L') for (let i = 0; i < count; i++) result[i] = file.long(view, at + 8 * i);
    else if (stored === 'F' && !asBits)
      for (let i = 0; i < count; i++) result[i] = view.getFloat32(at + 4 * i, isLittle);
    else if (SIZES[stored] === 4)
      for (let i = 0; i < count; i++) result[i] = view.getInt32(at + 4 * i, isLittle);
    else for (let i = 0; i < count; i++) result[i] = view.getInt8(at + i);
    return result;
  }

  #inflate(packed: Bytes, size: number): DataView {
    let inflated: Uint8Array;
    try {
      // One byte of room more than is stated shows an array that holds more.
      inflated = unzlibSync(packed, { out: new Uint8Array(size + 1) });
    } catch (error) {
      throw this.#damaged(`cannot be inflated (${messageOf(error)})`);
    }
    if (inflated.length !== size) throw this.#damaged(`does not inflate to the ${size} bytes stated`);
    return new DataView(inflated.buffer, inflated.byteOffset, size);
  }

  #damaged(fault: string): Error {
    return damaged(`${this.name} at byte ${this.#valuesAt} ${fault}`);
  }
}

export function binaryVersion(bytes: Bytes): number {
  if (bytes.length < HEADER_SIZE) throw damaged(`it is cut short at byte ${bytes.length}`);
  return new DataView(bytes.buffer, bytes.byteOffset).getUint32(VERSION_AT, bytes[BYTE_ORDER_AT] === 0);
}

/** The outermost records. Those within are read, and their faults found, when they are asked for. */
export function parseBinary(bytes: Bytes, budget: Budget): FbxRecord[] {
  return new BinaryFile(bytes, budget).list(HEADER_SIZE, bytes.length);
}
