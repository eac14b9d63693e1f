import type { Budget } from '../../budget.ts';
import { damaged } from '../../damage.ts';
import { type FbxRecord, type Numbers, type NumbersType, RECORD_COST, type Value } from './record.ts';
import { StringReader } from './strings.ts';

const [
  LINE_FEED,
  RETURN,
  SPACE,
  QUOTE,
  STAR,
  PLUS,
  COMMA,
  MINUS,
  POINT,
  ZERO,
  NINE,
  COLON,
  SEMICOLON,
  OPEN,
  CLOSE,
] = [...'\n\r "*+,-.09:;{}'].map((letter) => letter.charCodeAt(0));
/** What `peek` gives after the last byte. */
const END = -1;
/** Real files nest five deep. */
const DEEPEST = 64;
/** A double holds any whole number of so many digits. */
const EXACT_DIGITS = 15;
const POWERS_OF_TEN = Float64Array.from({ length: EXACT_DIGITS + 1 }, (_, power) => 10 ** power);
/** How C libraries print what is not a finite number. Real files have such normals and uvs. */
const NOT_FINITE = /^[-+]?(1\.#|nan|inf)/i;
const ESCAPES: Readonly<Record<string, string>> = { '&quot;': '"', '&cr;': '\r', '&lf;': '\n' };
const NONE: readonly never[] = [];

const endsWord = (byte: number): boolean =>
  byte <= SPACE || byte === COMMA || byte === COLON || byte === SEMICOLON || byte === OPEN || byte === CLOSE;

class Parser {
  readonly #bytes: Uint8Array;
  readonly #strings: StringReader;
  readonly #budget: Budget;
  #at = 0;

  constructor(bytes: Uint8Array, budget: Budget) {
    this.#bytes = bytes;
    this.#strings = new StringReader(bytes);
    this.#budget = budget;
  }

  /** The records up to the brace that closes their parent, or at depth 0 to the end of the file. */
  list(depth: number): FbxRecord[] {
    if (depth > DEEPEST) throw this.#damaged(`records are nested more than ${DEEPEST} deep`);
    const records: FbxRecord[] = [];
    for (let byte = this.#peek(); byte !== (depth > 0 ? CLOSE : END); byte = this.#peek()) {
      if (byte === END) throw this.#damaged('the file is cut short');
      records.push(this.#record(depth));
    }
    this.#at++;
    return records;
  }

  /** Reads the `count` numbers that start at `start`. */
  array<Result extends Numbers>(
    name: string,
    start: number,
    count: number,
    type: NumbersType<Result>,
  ): Result {
    this.#budget.spend(8 * count, name);
    const result = new type(count);
    this.#at = start;
    let found = 0;
    for (let byte = this.#peek(); byte !== CLOSE && found <= count; byte = this.#peek()) {
      if (byte === COMMA) this.#at++;
      else result[found++] = this.#element();
    }
    if (found !== count) throw this.#damaged(`${name} does not have the ${count} numbers that it states`);
    this.#budget.spend(this.#at - start, name);
    return result;
  }

  #record(depth: number): FbxRecord {
    if (!this.#isAtName()) throw this.#damaged(`a name and a colon are expected, not ${this.#quoteWord()}`);
    const name = this.#word();
    this.#at++;
    if (this.#peek() === STAR) return this.#arrayRecord(name);

    const values: Value[] = [];
    for (let byte = this.#peek(); byte !== OPEN && byte !== CLOSE && byte !== END; byte = this.#peek()) {
      if (byte === COMMA) this.#at++;
      else if (byte !== QUOTE && this.#isAtName()) break;
      else values.push(byte === QUOTE ? this.#string() : this.#bareValue());
    }
    if (this.#peek() !== OPEN) return new AsciiRecord(this.#budget, name, values, NONE);
    this.#at++;
    return new AsciiRecord(this.#budget, name, values, this.list(depth + 1));
  }

  /** Notes where the numbers of `*3 { a: 1,2,3 }` are, and passes them. */
  #arrayRecord(name: string): FbxRecord {
    this.#at++;
    const count = this.#element();
    if (this.#peek() !== OPEN) throw this.#damaged(`the array ${name} has no opening brace`);
    this.#at++;
    if (this.#peek() !== CLOSE && this.#isAtName()) this.#at = this.#wordEnd() + 1;
    const start = this.#at;
    const end = this.#bytes.indexOf(CLOSE, start);
    if (end < 0) throw this.#damaged('the file is cut short');
    if (!(Number.isInteger(count) && count >= 0 && count <= end - start)) {
      throw this.#damaged(`${name} claims ${count} numbers, which it cannot hold`);
    }
    this.#at = end + 1;
    return new AsciiRecord(this.#budget, name, NONE, NONE, (type) => this.array(name, start, count, type));
  }

  #string(): string {
    const start = this.#at + 1;
    const end = this.#bytes.indexOf(QUOTE, start);
    if (end < 0) throw this.#damaged('the file is cut short within a string');
    this.#at = end + 1;
    const text = this.#strings.read(start, end);
    return text.includes('&') ? text.replace(/&(quot|cr|lf);/g, (escaped) => ESCAPES[escaped]) : text;
  }

  /** A number, or a letter that stands for a choice. */
  #bareValue(): Value {
    const plain = this.#plainNumber();
    if (!Number.isNaN(plain)) return plain;
    const start = this.#at;
    const word = this.#word();
    if (/^-?\d{1,20}$/.test(word) && !Number.isSafeInteger(Number(word))) return BigInt(word);
    if (/^[a-z]$/i.test(word)) return word;
    this.#at = start;
    return this.#element();
  }

  #element(): number {
    const plain = this.#plainNumber();
    if (!Number.isNaN(plain)) return plain;
    const start = this.#at;
    const word = this.#word();
    const value = word === '' ? Number.NaN : Number(word);
    if (!Number.isNaN(value) || NOT_FINITE.test(word)) return value;
    this.#at = start;
    throw this.#damaged(`a number is expected, not ${this.#quoteWord()}`);
  }

  /** Reads the usual number with no string made for it. At any other word it stays, and gives NaN. */
  #plainNumber(): number {
    const bytes = this.#bytes;
    let at = this.#at;
    const sign = bytes[at] === MINUS ? -1 : 1;
    if (sign < 0 || bytes[at] === PLUS) at++;
    const first = at;
    let whole = 0;
    for (; bytes[at] >= ZERO && bytes[at] <= NINE; at++) whole = whole * 10 + (bytes[at] - ZERO);
    if (at === first || at - first > EXACT_DIGITS) return Number.NaN;
    let [fraction, decimals] = [0, 0];
    if (bytes[at] === POINT) {
      for (at++; bytes[at] >= ZERO && bytes[at] <= NINE; at++) {
        if (decimals === EXACT_DIGITS) continue;
        fraction = fraction * 10 + (bytes[at] - ZERO);
        decimals++;
      }
    }
    if (!endsWord(bytes[at])) return Number.NaN;
    this.#at = at;
    return sign * (whole + fraction / POWERS_OF_TEN[decimals]);
  }

  /** Passes blanks, line ends and comments, and gives the byte after them. */
  #peek(): number {
    const bytes = this.#bytes;
    let isComment = false;
    for (; this.#at < bytes.length; this.#at++) {
      const byte = bytes[this.#at];
      if (byte === SEMICOLON) isComment = true;
      else if (byte === LINE_FEED || byte === RETURN) isComment = false;
      else if (byte > SPACE && !isComment) return byte;
    }
    return END;
  }

  #wordEnd(): number {
    let end = this.#at;
    while (end < this.#bytes.length && !endsWord(this.#bytes[end])) end++;
    return end;
  }

  #isAtName(): boolean {
    return this.#bytes[this.#wordEnd()] === COLON;
  }

  #word(): string {
    const start = this.#at;
    this.#at = this.#wordEnd();
    return this.#strings.read(start, this.#at);
  }

  #quoteWord(): string {
    const end = Math.min(Math.max(this.#wordEnd(), this.#at + 1), this.#at + 40, this.#bytes.length);
    return JSON.stringify(this.#strings.read(this.#at, end));
  }

  #damaged(fault: string): Error {
    const lineEnd = this.#bytes.includes(LINE_FEED) ? LINE_FEED : RETURN;
    const line = this.#bytes.subarray(0, this.#at).reduce((sum, byte) => sum + +(byte === lineEnd), 1);
    return damaged(`line ${line}: ${fault}`);
  }
}

class AsciiRecord implements FbxRecord {
  readonly name: string;
  readonly #budget: Budget;
  readonly #values: readonly Value[];
  readonly #children: readonly FbxRecord[];
  readonly #readArray?: FbxRecord['array'];

  constructor(
    budget: Budget,
    name: string,
    values: readonly Value[],
    children: readonly FbxRecord[],
    readArray?: FbxRecord['array'],
  ) {
    this.#budget = budget;
    this.name = name;
    this.#values = values;
    this.#children = children;
    this.#readArray = readArray;
  }

  values(): readonly Value[] {
    return this.#values;
  }

  children(): readonly FbxRecord[] {
    this.#budget.spend(RECORD_COST * this.#children.length, 'The number of its records');
    return this.#children;
  }

  /** Some exporters write a short array as plain values. */
  array<Result extends Numbers>(type: NumbersType<Result>): Result {
    if (this.#readArray) return this.#readArray(type);
    this.#budget.spend(8 * this.#values.length, this.name);
    const result = new type(this.#values.length);
    for (const [i, value] of this.#values.entries()) result[i] = Number(value);
    return result;
  }

  /** They are printed as the integers of their bits, but as floats before FBX 2012. */
  bits(): Int32Array {
    const printed = this.array(Float64Array);
    return printed.every(Number.isInteger)
      ? new Int32Array(printed)
      : new Int32Array(new Float32Array(printed).buffer);
  }
}

/** `bytes` are UTF-8. */
export function parseAscii(bytes: Uint8Array, budget: Budget): FbxRecord[] {
  return new Parser(bytes, budget).list(0);
}
