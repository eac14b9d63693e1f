/** RGBE bytes for linear light, by the formula of Graphics Gems II, "Real Pixels". */
function toRgbe(light) {
  const peak = Math.max(...light);
  if (peak === 0) return [0, 0, 0, 0];
  const exponent = Math.floor(Math.log2(peak)) + 1;
  return [...light.map((channel) => Math.floor(channel * 2 ** (8 - exponent))), exponent + 128];
}

export const ascii = (text) => [...text].map((letter) => letter.charCodeAt(0));
export const hdrHeader = (width, height) =>
  ascii(`#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y ${height} +X ${width}\n`);

/** A Radiance file with no runs, whose pixel (x, y) is `paint(x, y)`. */
export function hdrFile(width, height, paint) {
  const pixels = Array.from({ length: width * height }, (_, at) =>
    toRgbe(paint(at % width, Math.floor(at / width))),
  );
  return Uint8Array.from([...hdrHeader(width, height), ...pixels.flat()]);
}
