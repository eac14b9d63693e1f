import { damaged } from '../../damage.ts';
import { arrayOf, type FbxRecord, fieldsOf } from '../file/record.ts';
import { CONSTANT, CUBIC, CubicSpan, KeyAttributes, NEXT } from './tangents.ts';

/** Seconds between the two times that are sampled either side of a jump. */
export const JUMP = 1e-5;
/** Baking leaves most curves of a skeleton level but for rounding, in degrees, lengths or scales. */
const [NOISE, RELATIVE_NOISE] = [2e-5, 1e-6];

/** How a curve goes on beyond an end, by the letter that the file has for it. Otherwise it holds its value. */
interface Extrapolation {
  readonly mode: 'repeat' | 'relative' | 'mirror' | 'slope';
  readonly repeats: number;
}

const MODES: Readonly<Record<string, Extrapolation['mode']>> = {
  R: 'repeat',
  A: 'relative',
  M: 'mirror',
  K: 'slope',
};

function readExtrapolation(record: FbxRecord): Extrapolation | undefined {
  const fields = fieldsOf(record);
  const type = fields.get('Type')?.values()[0];
  const mode = MODES[typeof type === 'number' ? String.fromCharCode(type) : String(type)];
  const repeats = Number(fields.get('Repetition')?.values()[0] ?? -1);
  return typeof mode === 'string'
    ? { mode, repeats: repeats >= 0 ? repeats : Number.POSITIVE_INFINITY }
    : undefined;
}

/** One number as a function of seconds. */
export class Curve {
  readonly times: number[];
  readonly values: number[];
  readonly isConstant: boolean;
  /** Whether it runs straight between the times that `breaks` gives. */
  readonly isStraight: boolean;
  readonly #attributes: KeyAttributes;
  readonly #before?: Extrapolation;
  readonly #after?: Extrapolation;
  /** The key at or before the time last asked for. The next time is nearly always close by. */
  #key = 0;
  #span?: CubicSpan;

  /** `place` names what the curve moves, for messages. */
  constructor(record: FbxRecord, ticksPerSecond: number, place: () => string) {
    let times: FbxRecord | undefined;
    let values: FbxRecord | undefined;
    const fields = record.children();
    for (const field of fields) {
      if (field.name === 'KeyTime') times = field;
      else if (field.name === 'KeyValueFloat') values = field;
      else if (field.name === 'Pre-Extrapolation') this.#before = readExtrapolation(field);
      else if (field.name === 'Post-Extrapolation') this.#after = readExtrapolation(field);
    }
    this.times = arrayOf(times, Array<number>);
    this.values = arrayOf(values, Array<number>);
    const isLevel = this.#checkKeys(ticksPerSecond, place);
    this.#attributes = new KeyAttributes(fields, this.times.length);
    this.isConstant = this.times.length < 2 || (isLevel && !this.#attributes.hasSlopes());
    this.isStraight = (this.#attributes.anyFlags & CUBIC) === 0;
  }

  at(time: number): number {
    const { times } = this;
    if (this.isConstant) return this.values[0];
    const beyond = time < times[0] ? this.#before : time > times[times.length - 1] ? this.#after : undefined;
    return beyond ? this.#extrapolate(time, beyond) : this.#interpolate(time);
  }

  /** Rising times, between which the curve has no key and no jump. `spend` is told of those that repeats add. */
  breaks(start: number, end: number, spend: (count: number) => void): readonly number[] {
    const own = this.#attributes.anyFlags & CONSTANT ? this.#withJumps() : this.times;
    const [first, last] = [own[0], own[own.length - 1]];
    const period = last - first;
    if (!(this.#before || this.#after) || period <= JUMP) return own;
    const cycles = (beyond: Extrapolation | undefined, seconds: number): number =>
      beyond && beyond.mode !== 'slope'
        ? Math.min(Math.ceil(Math.max(seconds, 0) / period), beyond.repeats)
        : 0;
    const [before, after] = [cycles(this.#before, first - start), cycles(this.#after, end - last)];
    spend((before + after) * (own.length + 2));
    const breaks: number[] = [];
    for (let cycle = -before; cycle <= after; cycle++) {
      const isMirrored = (cycle < 0 ? this.#before : this.#after)?.mode === 'mirror' && cycle % 2 !== 0;
      for (const time of [...own, first + JUMP, last - JUMP]) {
        breaks.push(cycle * period + (isMirrored ? first + last - time : time));
      }
    }
    return breaks.sort((a, b) => a - b);
  }

  /** Turns the times into seconds, and tells whether the values stay level. */
  #checkKeys(ticksPerSecond: number, place: () => string): boolean {
    const { times, values } = this;
    if (times.length !== values.length) {
      throw damaged(`a curve of ${place()} has ${times.length} times and ${values.length} values`);
    }
    const noise = NOISE + RELATIVE_NOISE * Math.abs(values[0]);
    let isLevel = true;
    for (let key = 0; key < times.length; key++) {
      times[key] /= ticksPerSecond;
      if (
        !Number.isFinite(times[key] + Math.fround(values[key])) ||
        (key > 0 && times[key] < times[key - 1])
      ) {
        throw damaged(`key ${key} of a curve of ${place()} is out of order, or is not a number`);
      }
      if (Math.abs(values[key] - values[0]) > noise) isLevel = false;
    }
    return isLevel;
  }

  #withJumps(): number[] {
    const { times, values } = this;
    const breaks = [times[0]];
    for (let key = 0; key + 1 < times.length; key++) {
      const flags = this.#attributes.flags(key);
      if (flags & CONSTANT && values[key] !== values[key + 1] && times[key + 1] - times[key] > 4 * JUMP) {
        // Each key's own time stays on its side of the jump, however that time is rounded.
        if (flags & NEXT) breaks.push(times[key] + 2 * JUMP, times[key] + 3 * JUMP);
        else breaks.push(times[key + 1] - JUMP);
      }
      breaks.push(times[key + 1]);
    }
    return breaks;
  }

  #interpolate(time: number): number {
    const { times, values } = this;
    const last = times.length - 1;
    let key = this.#key;
    while (key < last && times[key + 1] <= time) key++;
    while (key > 0 && times[key] > time) key--;
    this.#key = key;
    if (key === last || time <= times[key]) return values[key];

    const flags = this.#attributes.flags(key);
    if (flags & CONSTANT) return values[flags & NEXT && time > times[key] + 2.5 * JUMP ? key + 1 : key];
    const share = (time - times[key]) / (times[key + 1] - times[key]);
    if (!(flags & CUBIC)) return values[key] + share * (values[key + 1] - values[key]);
    if (this.#span?.key !== key) this.#span = new CubicSpan(times, values, this.#attributes, key);
    return values[key] + this.#span.riseAt(share);
  }

  #extrapolate(time: number, { mode, repeats }: Extrapolation): number {
    const { times, values } = this;
    const [first, last] = [times[0], times[times.length - 1]];
    const period = last - first;
    if (period <= JUMP) return this.#interpolate(time);
    if (mode === 'slope') {
      const [end, inward] = time < first ? [first, JUMP] : [last, -JUMP];
      const value = this.#interpolate(end);
      return value + ((time - end) * (this.#interpolate(end + inward) - value)) / inward;
    }
    const cycle = Math.min(Math.max(Math.floor((time - first + JUMP / 4) / period), -repeats), repeats);
    const within = time - cycle * period;
    const value = this.#interpolate(mode === 'mirror' && cycle % 2 !== 0 ? first + last - within : within);
    return mode === 'relative' ? value + cycle * (values[values.length - 1] - values[0]) : value;
  }
}
