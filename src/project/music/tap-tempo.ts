/** The steady beat that best fits two or more taps, in seconds: how long it lasts, and where its first falls. */
export function fitBeat(taps: readonly number[]): { readonly length: number; readonly first: number } {
  const middle = (taps.length - 1) / 2;
  const mean = taps.reduce((sum, tap) => sum + tap, 0) / taps.length;
  let [lean, spread] = [0, 0];
  for (const [n, tap] of taps.entries()) {
    lean += (n - middle) * (tap - mean);
    spread += (n - middle) ** 2;
  }
  const length = lean / spread;
  return { length, first: mean - middle * length };
}
