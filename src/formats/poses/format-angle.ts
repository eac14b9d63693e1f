/** A 32-bit float as C's `printf("%.1f")` prints it. */
export function formatAngle(value: number): string {
  const float = Math.fround(value);
  const size = Math.abs(float);
  const sign = float < 0 || Object.is(float, -0) ? '-' : '';
  // From here on `toFixed` would print an exponent.
  if (size >= 1e21) return `${sign}${BigInt(size)}.0`;
  // Only .25 and .75 are exact ties. C sends them to the even digit, and `toFixed` upwards.
  return sign + (size % 1 === 0.25 ? size - 0.05 : size).toFixed(1);
}
