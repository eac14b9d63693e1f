import { Box, sizeOf } from '../../rig/bounds/box.ts';

const DIGIT_BITS = 10;
const DIGITS = 2 ** DIGIT_BITS;

/** Puts two zero bits between each of ten. */
function spreadBits(value: number): number {
  let bits = (value | (value << 16)) & 0x030000ff;
  bits = (bits | (bits << 8)) & 0x0300f00f;
  bits = (bits | (bits << 4)) & 0x030c30c3;
  return (bits | (bits << 2)) & 0x09249249;
}

function zOrderCodes(places: Float32Array): Uint32Array {
  const box = new Box();
  for (let at = 0; at < places.length; at += 3) box.add(places[at], places[at + 1], places[at + 2]);
  const steps = (DIGITS - 1) / (Math.max(...sizeOf(box)) || 1);
  const [x, y, z] = box.min;
  const codes = new Uint32Array(places.length / 3);
  for (let index = 0, at = 0; index < codes.length; index++, at += 3) {
    codes[index] =
      spreadBits((places[at] - x) * steps) |
      (spreadBits((places[at + 1] - y) * steps) << 1) |
      (spreadBits((places[at + 2] - z) * steps) << 2);
  }
  return codes;
}

/** The indices of points, three floats each, along a Z-order curve: neighbours in the list are neighbours in space. */
export function sortByPlace(places: Float32Array): Uint32Array {
  const codes = zOrderCodes(places);
  let order = new Uint32Array(codes.length);
  let sorted = new Uint32Array(codes.length);
  for (let index = 0; index < order.length; index++) order[index] = index;
  // A radix sort, lowest digit first.
  for (let shift = 0; shift < 3 * DIGIT_BITS; shift += DIGIT_BITS) {
    const starts = new Uint32Array(DIGITS + 1);
    for (let index = 0; index < codes.length; index++) starts[((codes[index] >> shift) & (DIGITS - 1)) + 1]++;
    for (let digit = 1; digit < DIGITS; digit++) starts[digit] += starts[digit - 1];
    for (let index = 0; index < order.length; index++)
      sorted[starts[(codes[order[index]] >> shift) & (DIGITS - 1)]++] = order[index];
    [order, sorted] = [sorted, order];
  }
  return order;
}
