import { RigstageError } from '../../rig/error.ts';
import { decodeText, toUtf8 } from './text-encoding.ts';

const LINE_FEED = 10;
const RETURN = 13;
const SPACE = 32;
const PLUS = 43;
const MINUS = 45;
const POINT = 46;
const ZERO = 48;
const NINE = 57;
const BACKSLASH = 92;
const LOWER_E = 101;
/** Set in a letter's code, this bit makes it lower case. */
const LOWER_CASE = 32;
/** What `peek` gives after the last byte. */
const END = -1;
/** Those that a double holds exactly. */
const POWERS_OF_TEN = Float64Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));
const LONGEST_QUOTE = 40;
/** Bytes. No keyword or name is longer, and a file that is one word could not be a string. */
const LONGEST_WORD = 2 ** 16;

/**
 * Reads words and numbers straight from a text file's bytes, with no string made for a line or a number.
 * Lines end in LF, CRLF or CR, and a backslash at the end of one joins it to the next.
 *
 * @example
 * while (scanner.skipToWord()) values.push(scanner.number());
 */
export class TextScanner {
  /** UTF-8. */
  readonly bytes: Uint8Array;
  /** Index of the next byte. It may be moved within a line. */
  at = 0;
  /** Counted from 1. */
  line = 1;

  constructor(bytes: Uint8Array) {
    this.bytes = toUtf8(bytes);
  }

  /** The next byte, or -1 after the last. */
  peek(): number {
    return this.at < this.bytes.length ? this.bytes[this.at] : END;
  }

  /** Passes blanks, and returns whether a word follows on this line. */
  hasWord(): boolean {
    const { bytes } = this;
    for (; this.at < bytes.length; this.at++) {
      const byte = bytes[this.at];
      if (byte > SPACE) return byte !== BACKSLASH || this.#passBackslash();
      if (byte === LINE_FEED || byte === RETURN) return false;
    }
    return false;
  }

  /** Passes blanks and line ends, and returns whether any word is left. */
  skipToWord(): boolean {
    while (!this.hasWord()) {
      if (this.at >= this.bytes.length) return false;
      this.#passLineEnd();
    }
    return true;
  }

  /** Passes what is left of this line, up to its end. */
  skipRest(): void {
    const { bytes } = this;
    let { at } = this;
    while (at < bytes.length && bytes[at] !== LINE_FEED && bytes[at] !== RETURN) at++;
    this.at = at;
  }

  /** What is left of this line, trimmed. */
  rest(): string {
    const start = this.at;
    this.skipRest();
    return decodeText(this.bytes.subarray(start, this.at)).trim();
  }

  /** The next word on this line, or '' if there is none. */
  word(): string {
    if (!this.hasWord()) return '';
    const start = this.at;
    this.skipWord();
    return decodeText(this.bytes.subarray(start, Math.min(this.at, start + LONGEST_WORD)));
  }

  /** Passes the word that starts here. */
  skipWord(): void {
    while (this.peek() > SPACE) this.at++;
  }

  /**
   * The next word on this line as a decimal number, to within a few parts in 10¹⁶.
   * If there is no word or it is no finite number, gives NaN and stays before it.
   */
  number(): number {
    if (!this.hasWord()) return Number.NaN;
    const { bytes } = this;
    const end = bytes.length;
    let { at } = this;
    const sign = bytes[at] === MINUS ? -1 : 1;
    if (sign < 0 || bytes[at] === PLUS) at++;

    // Kept apart, the two runs of digits mostly stay small integers, which are quicker than doubles.
    const first = at;
    let whole = 0;
    let fraction = 0;
    let decimals = 0;
    let byte = at < end ? bytes[at] : END;
    for (; byte >= ZERO && byte <= NINE; byte = ++at < end ? bytes[at] : END)
      whole = whole * 10 + (byte - ZERO);
    const digits = at - first;
    if (byte === POINT) {
      for (
        byte = ++at < end ? bytes[at] : END;
        byte >= ZERO && byte <= NINE;
        byte = ++at < end ? bytes[at] : END
      ) {
        fraction = fraction * 10 + (byte - ZERO);
      }
      decimals = at - first - digits - 1;
    }
    if (digits + decimals === 0) return Number.NaN;
    if (digits + decimals >= POWERS_OF_TEN.length) return this.#rareNumber();
    const scale = POWERS_OF_TEN[decimals];
    const value = (sign * (whole * scale + fraction)) / scale;
    if (byte > SPACE) {
      return (byte | LOWER_CASE) === LOWER_E ? this.#scale(value, at + 1) : this.#rareNumber();
    }
    this.at = at;
    return value;
  }

  /** An `'invalid-file'` error that starts with this line's number. `fault` ends with the remedy. */
  error(fault: string): RigstageError {
    return new RigstageError('invalid-file', `line ${this.line}: ${fault}`);
  }

  /** Passes the next word, and gives it as a message shows it. */
  quoteWord(): string {
    const word = this.word().replace(/\p{Cc}/gu, '\ufffd');
    if (word === '') return 'the end of the line';
    return `"${word.length > LONGEST_QUOTE ? `${word.slice(0, LONGEST_QUOTE)}…` : word}"`;
  }

  /** Applies the exponent that starts at `start`. */
  #scale(value: number, start: number): number {
    const { bytes } = this;
    const negative = bytes[start] === MINUS;
    const first = negative || bytes[start] === PLUS ? start + 1 : start;
    let at = first;
    let power = 0;
    while (bytes[at] >= ZERO && bytes[at] <= NINE) power = power * 10 + bytes[at++] - ZERO;
    if (at === first || bytes[at] > SPACE || power >= POWERS_OF_TEN.length) return this.#rareNumber();
    this.at = at;
    return negative ? value / POWERS_OF_TEN[power] : value * POWERS_OF_TEN[power];
  }

  /** Very long or large numbers, a decimal comma, and a number with a comment or a backslash hard against it. */
  #rareNumber(): number {
    const start = this.at;
    const [, text] = /^([-+]?[\d.,]+(?:e[-+]?\d+)?)(?:$|\\$|#(?!IN|[QS]NAN)|\/\/)/i.exec(this.word()) ?? [];
    const value = Number(text?.replace(',', '.'));
    const isNumber = Number.isFinite(value) && !text.endsWith(',');
    this.at = isNumber ? start + text.length : start;
    return isNumber ? value : Number.NaN;
  }

  #passLineEnd(): void {
    if (this.bytes[this.at++] === RETURN && this.peek() === LINE_FEED) this.at++;
    this.line++;
  }

  /** At a backslash: passes every one that continues a line, and returns whether a word follows. */
  #passBackslash(): boolean {
    while (this.peek() === BACKSLASH) {
      const start = this.at++;
      this.#passBlanks();
      if (this.peek() > SPACE) {
        this.at = start;
        return true;
      }
      if (this.peek() !== END) this.#passLineEnd();
      this.#passBlanks();
    }
    return this.peek() > SPACE;
  }

  #passBlanks(): void {
    for (let byte = this.peek(); byte !== END && byte <= SPACE; byte = this.peek()) {
      if (byte === LINE_FEED || byte === RETURN) return;
      this.at++;
    }
  }
}
