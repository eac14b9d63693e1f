import { checkLength, checkNumber, isFloat, refuse } from '../../rig/check/check-value.ts';

export const isList = (values: unknown): values is ArrayLike<unknown> =>
  Array.isArray(values) || (ArrayBuffer.isView(values) && 'length' in values);

/** A copy of finite numbers, each from `least` to `most`. */
export function toFloats(values: unknown, place: string, least = -Infinity, most = Infinity): Float32Array {
  if (!isList(values)) refuse(place, 'an array or a typed array', values);
  const floats = new Float32Array(values.length);
  for (let i = 0; i < floats.length; i++) {
    const value = values[i];
    floats[i] =
      isFloat(value) && value >= least && value <= most
        ? value
        : checkNumber(value, `${place}[${i}]`, least, most);
  }
  return floats;
}

/** A number for each of `count` members. */
export function toMemberFloats(
  values: unknown,
  place: string,
  count: number,
  least?: number,
  most?: number,
): Float32Array {
  const floats = toFloats(values, place, least, most);
  checkLength(floats, place, count, 'one for each member');
  return floats;
}
