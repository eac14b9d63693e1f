// What a curve does between two keys: the flags and numbers that a file has for it, and the cubic that they give.
import { arrayOf, type FbxRecord } from '../file/record.ts';

export const CONSTANT = 0x2;
const LINEAR = 0x4;
export const CUBIC = 0x8;
/** Of a constant key: it takes the next key's value at once. */
export const NEXT = 0x100;
/** Of a cubic key. With neither of these two, its tangent is automatic. */
const TCB = 0x200;
const USER = 0x400;
/** An automatic tangent is flat beside a key of the same value. */
const CLAMP = 0x1000;
const TIME_INDEPENDENT = 0x2000;
/** An automatic tangent never takes the curve past a neighbouring key's value. */
const CLAMP_PROGRESSIVE = 0x4000;
const WEIGHTED_OUT = 0x1000000;
const WEIGHTED_NEXT_IN = 0x2000000;

/** Weights are stored in ten thousandths of the time to the neighbouring key. */
const WEIGHT_UNIT = 1e-4;
const USUAL_WEIGHT = 1 / 3;

const bits = new Int32Array(1);
const float = new Float32Array(bits.buffer);

/** Runs of keys share one entry of flags and four numbers. */
export class KeyAttributes {
  /** The flags of all keys together. */
  readonly anyFlags: number;
  readonly #flags: number[];
  readonly #keyCount: number;
  readonly #runsRecord?: FbxRecord;
  readonly #dataRecord?: FbxRecord;
  #data?: Int32Array;
  #entries?: number[];

  constructor(fields: readonly FbxRecord[], keyCount: number) {
    let flags: FbxRecord | undefined;
    for (const field of fields) {
      if (field.name === 'KeyAttrFlags') flags = field;
      else if (field.name === 'KeyAttrDataFloat') this.#dataRecord = field;
      else if (field.name === 'KeyAttrRefCount') this.#runsRecord = field;
    }
    this.#flags = arrayOf(flags, Array<number>);
    this.#keyCount = keyCount;
    this.anyFlags = this.#flags.reduce((any, flags) => any | flags, 0);
  }

  flags(key: number): number {
    return this.#flags[this.#entryOf(key)] ?? LINEAR;
  }

  /** The slope out of a key (0) and into the next (1); or an automatic tangent's biases; or tension, continuity and bias. */
  number(key: number, which: number): number {
    return this.#float(4 * this.#entryOf(key) + which);
  }

  outWeight(key: number): number {
    return this.flags(key) & WEIGHTED_OUT ? this.#weight(key, 0) : USUAL_WEIGHT;
  }

  inWeight(key: number): number {
    return this.flags(key - 1) & WEIGHTED_NEXT_IN ? this.#weight(key - 1, 16) : USUAL_WEIGHT;
  }

  /** Whether the curve may leave the level between keys of one value. */
  hasSlopes(): boolean {
    if (!(this.anyFlags & CUBIC && this.anyFlags & USER)) return false;
    return this.#flags.some(
      (flags, entry) => flags & CUBIC && (this.#float(4 * entry) !== 0 || this.#float(4 * entry + 1) !== 0),
    );
  }

  #weight(key: number, shift: number): number {
    return Math.min(((this.#bits(4 * this.#entryOf(key) + 2) >>> shift) & 0xffff) * WEIGHT_UNIT, 1);
  }

  #bits(index: number): number {
    this.#data ??= this.#dataRecord?.bits();
    return this.#data?.[index] ?? 0;
  }

  #float(index: number): number {
    bits[0] = this.#bits(index);
    return Number.isFinite(float[0]) ? float[0] : 0;
  }

  #entryOf(key: number): number {
    if (this.#flags.length < 2) return 0;
    if (!this.#entries) {
      this.#entries = new Array<number>(this.#keyCount).fill(this.#flags.length - 1);
      let start = 0;
      for (const [entry, run] of arrayOf(this.#runsRecord, Array<number>).entries()) {
        if (!(run > 0)) continue;
        this.#entries.fill(entry, start, start + run);
        start += run;
      }
    }
    return this.#entries[key];
  }
}

/** The slope on one side of a cubic key whose tangent follows from its neighbours. */
function deriveSlope(
  times: number[],
  values: number[],
  attributes: KeyAttributes,
  key: number,
  isOut: boolean,
): number {
  const flags = attributes.flags(key);
  const before = key > 0 ? times[key] - times[key - 1] : 0;
  const after = key + 1 < times.length ? times[key + 1] - times[key] : 0;
  const left = before > 0 ? (values[key] - values[key - 1]) / before : 0;
  const right = after > 0 ? (values[key + 1] - values[key]) / after : 0;
  const isEnd = before === 0 || after === 0;

  if (flags & TCB) {
    const [tension, bias] = [attributes.number(key, 0), attributes.number(key, 2)];
    const continuity = attributes.number(key, 1) * (isOut ? 1 : -1);
    const sum = (1 + bias) * (1 + continuity) * left + (1 - bias) * (1 - continuity) * right;
    return (1 - tension) * (isEnd ? sum : sum / 2);
  }
  if (isEnd) return flags & CLAMP_PROGRESSIVE ? 0 : left + right;
  if (flags & CLAMP && (left === 0 || right === 0)) return 0;

  let slope = (left * before + right * after) / (before + after);
  if (!(flags & TIME_INDEPENDENT)) {
    const bias = (isOut ? attributes.number(key, 0) : -attributes.number(key - 1, 1)) / 100;
    slope = (left + right) / 2;
    slope += Math.abs(bias) * ((bias > 0 ? right : left) - slope);
  }
  if (!(flags & CLAMP_PROGRESSIVE)) return slope;
  const sign = Math.sign(slope);
  const steepest = Math.min(
    (sign * left) / attributes.inWeight(key),
    (sign * right) / attributes.outWeight(key),
  );
  return steepest > 0 ? sign * Math.min(sign * slope, steepest) : 0;
}

function bezier(first: number, second: number, last: number, t: number): number {
  return 3 * (1 - t) * t * ((1 - t) * first + t * second) + t * t * t * last;
}

/** The parameter at which a Bézier curve from 0 to 1 reaches `share`. It never falls, so halving finds it. */
function solveTime(first: number, second: number, share: number): number {
  let t = 0.5;
  for (let step = 0.25; step > 1e-8; step /= 2) t += bezier(first, second, 1, t) < share ? step : -step;
  return t;
}

/** The curve from a cubic key to the next. */
export class CubicSpan {
  readonly key: number;
  readonly #isWeighted: boolean;
  readonly #outWeight: number;
  readonly #inWeight: number;
  /** The Bézier's other three control values, less the first. */
  readonly #leaving: number;
  readonly #arriving: number;
  readonly #rise: number;

  constructor(times: number[], values: number[], attributes: KeyAttributes, key: number) {
    const flags = attributes.flags(key);
    const nextFlags = attributes.flags(key + 1);
    const outSlope =
      flags & USER ? attributes.number(key, 0) : deriveSlope(times, values, attributes, key, true);
    let inSlope = flags & TCB ? 0 : attributes.number(key, 1);
    if (nextFlags & CUBIC && !(nextFlags & USER))
      inSlope = deriveSlope(times, values, attributes, key + 1, false);

    const span = times[key + 1] - times[key];
    this.key = key;
    this.#isWeighted = (flags & (WEIGHTED_OUT | WEIGHTED_NEXT_IN)) !== 0;
    this.#outWeight = attributes.outWeight(key);
    this.#inWeight = attributes.inWeight(key + 1);
    this.#rise = values[key + 1] - values[key];
    this.#leaving = outSlope * this.#outWeight * span;
    this.#arriving = this.#rise - inSlope * this.#inWeight * span;
  }

  /** How far it has risen when `share` of its time has passed. */
  riseAt(share: number): number {
    const t = this.#isWeighted ? solveTime(this.#outWeight, 1 - this.#inWeight, share) : share;
    return bezier(this.#leaving, this.#arriving, this.#rise, t);
  }
}
