// Builds the checks of check-value.ts into descriptions of whole documents: a rig, a glTF file, a project file.
import {
  checkArray,
  checkChoice,
  checkDirection,
  checkIndex,
  checkNumber,
  checkObject,
  checkString,
  checkWhole,
  refuse,
} from './check-value.ts';

/** Returns a copy of the value with only what is described, or throws. `root` is the document that holds the value. */
export type Schema<Value> = (value: unknown, place: string, root: object) => Value;

type Fields = Record<string, Schema<unknown>>;
type Values<Of extends Fields> = { [Key in keyof Of]: ReturnType<Of[Key]> };
type WithOptionalKeys<Of> = { [Key in keyof Of as undefined extends Of[Key] ? never : Key]: Of[Key] } & {
  [Key in keyof Of as undefined extends Of[Key] ? Key : never]?: Of[Key];
};

/** Stands for every place until something is wrong, because spelling out a place takes longer than its check. */
const ANYWHERE = '?';

function placeOf(place: string, key: string | number): string {
  if (place === ANYWHERE) return place;
  if (typeof key === 'number') return `${place}[${key}]`;
  return place ? `${place}.${key}` : key;
}

/** Applies a schema. An error names the first wrong place, as a path that starts with `place`. */
export function parse<Value>(schema: Schema<Value>, value: unknown, place = '', root = Object(value)): Value {
  try {
    return schema(value, ANYWHERE, root);
  } catch {
    return schema(value, place, root);
  }
}

export const anything: Schema<unknown> = (value) => value;
export const string: Schema<string> = checkString;

export function choice<const Value>(choices: readonly Value[]): Schema<Value> {
  return (value, place) => checkChoice(value, place, choices);
}

export const boolean = choice([true, false]);

export function number(min = -Infinity, max = Infinity): Schema<number> {
  return (value, place) => checkNumber(value, place, min, max);
}

export function whole(min = 0, max = Number.MAX_SAFE_INTEGER): Schema<number> {
  return (value, place) => checkWhole(value, place, min, max);
}

/** An index into one of the document's top-level lists. */
export function indexInto(list: string): Schema<number> {
  return (value, place, root) => {
    const entries = (root as Record<string, unknown>)[list];
    return checkIndex(value, place, Array.isArray(entries) ? entries.length : 0, list);
  };
}

export function optional<Value>(schema: Schema<Value>): Schema<Value | undefined> {
  return (value, place, root) => (value === undefined ? undefined : schema(value, place, root));
}

/** `fallback` stands in for a value that is wrong or absent, so this never throws. */
export function orElse<Value, Fallback>(schema: Schema<Value>, fallback: Fallback): Schema<Value | Fallback> {
  return (value, place, root) => {
    try {
      return schema(value, place, root);
    } catch {
      return fallback;
    }
  };
}

/** Adds a condition. `expected` completes "… must be". */
export function where<Value>(
  schema: Schema<Value>,
  isValid: (value: Value) => boolean,
  expected: string,
): Schema<Value> {
  return (value, place, root) => {
    const parsed = schema(value, place, root);
    return isValid(parsed) ? parsed : refuse(place, expected, value);
  };
}

/** An axis or a quaternion, which must have a length. */
export function direction<Value extends readonly number[]>(schema: Schema<Value>): Schema<Value> {
  return (value, place, root) => {
    const parsed = schema(value, place, root);
    checkDirection(parsed, place, parsed.length);
    return parsed;
  };
}

export function array<Item>(item: Schema<Item>): Schema<Item[]> {
  return (value, place, root) => {
    checkArray(value, place);
    const copy = new Array<Item>(value.length);
    for (let i = 0; i < value.length; i++) copy[i] = item(value[i], placeOf(place, i), root);
    return copy;
  };
}

type Tuple<Item, Length, Items extends Item[] = []> = Items['length'] extends Length
  ? Items
  : Tuple<Item, Length, [...Items, Item]>;

export function tuple<Item, Length extends number>(item: Schema<Item>, length: Length) {
  const items = array(item);
  return ((value, place, root) =>
    Array.isArray(value) && value.length === length
      ? items(value, place, root)
      : refuse(place, `an array of ${length}`, value)) as Schema<Tuple<Item, Length>>;
}

/** An object with any keys. They stay data, as a key such as `__proto__` would not in an object. */
export function map<Item>(item: Schema<Item>): Schema<ReadonlyMap<string, Item>> {
  return (value, place, root) => {
    checkObject(value, place);
    const copy = new Map<string, Item>();
    for (const key of Object.keys(value))
      copy.set(key, item(Reflect.get(value, key), placeOf(place, key), root));
    return copy;
  };
}

/** The copy has only these fields, and of them only those that are not undefined. */
export function object<Of extends Fields>(fields: Of): Schema<WithOptionalKeys<Values<Of>>> {
  const [keys, schemas] = [Object.keys(fields), Object.values(fields)];
  return (value, place, root) => {
    checkObject(value, place);
    const copy: Record<string, unknown> = {};
    for (let i = 0; i < keys.length; i++) {
      const field = schemas[i]((value as typeof copy)[keys[i]], placeOf(place, keys[i]), root);
      if (field !== undefined) copy[keys[i]] = field;
    }
    return copy as WithOptionalKeys<Values<Of>>;
  };
}

/** One of several kinds of object, told apart by the name of the kind in the field `key`. */
export function variant<Kinds extends Fields>(key: string, kinds: Kinds): Schema<Values<Kinds>[keyof Kinds]> {
  const names = Object.keys(kinds);
  return (value, place, root) => {
    checkObject(value, place);
    const kind = checkChoice(Reflect.get(value, key), placeOf(place, key), names);
    return kinds[kind](value, place, root) as Values<Kinds>[keyof Kinds];
  };
}
