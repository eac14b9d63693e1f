// Radiance pictures. Rows are added into a picture of the size that is wanted as they are read, so a large file takes
// no more memory than a small one, and one that is cut short is refused.
import { RigstageError } from '../../rig/error.ts';
import { createFloatPicture, type FloatPicture } from '../../view/environment/float-picture.ts';

/** That of the largest panoramas that are published. */
const MOST_PIXELS = 16_384 * 8192;
const MOST_HEADER_BYTES = 65_536;
const SAVE_AGAIN = 'Save it again as a Radiance .hdr picture.';

const damaged = (cause: string): RigstageError =>
  new RigstageError('invalid-file', `${cause}. ${SAVE_AGAIN}`);

function readHeader(bytes: Uint8Array): { width: number; height: number; start: number } {
  // One character a byte.
  const text = new TextDecoder('latin1').decode(bytes.subarray(0, MOST_HEADER_BYTES));
  if (!text.startsWith('#?')) throw damaged('it is not a Radiance picture, which starts with "#?RADIANCE"');
  const size = /\n([-+][XY]) +(\d+) +([-+][XY]) +(\d+) *\r?\n/.exec(text);
  if (!size) throw damaged('its header states no size');
  const format = /^FORMAT=(\S{0,40})/m.exec(text.slice(0, size.index))?.[1] ?? '32-bit_rle_rgbe';
  if (format !== '32-bit_rle_rgbe')
    throw new RigstageError('unsupported', `its format is "${format}", and only RGBE is read. ${SAVE_AGAIN}`);
  if (size[1] !== '-Y' || size[3] !== '+X') {
    const order = `its pixels run ${size[1]} ${size[3]}, and only -Y +X is read`;
    throw new RigstageError('unsupported', `${order}. ${SAVE_AGAIN}`);
  }
  const [width, height] = [Number(size[4]), Number(size[2])];
  if (width === 0 || height === 0) throw damaged('it has no pixels');
  if (width * height > MOST_PIXELS || Math.max(width, height) > 32_767) {
    const found = [width, height].map((side) => side.toLocaleString('en')).join(' by ');
    throw new RigstageError(
      'too-large',
      `it has ${found} pixels, and the limit is 16,384 by 8,192. Scale it down.`,
    );
  }
  return { width, height, start: size.index + size[0].length };
}

/** Reads one row from `start` into `row`, as RGBE bytes, and tells where the next starts. */
function readRow(bytes: Uint8Array, start: number, row: Uint8Array, number: number): number {
  const width = row.length / 4;
  const cutShort = (): RigstageError => damaged(`it is cut short in row ${number}`);
  if (width < 8 || bytes[start] !== 2 || bytes[start + 1] !== 2 || bytes[start + 2] > 127) {
    if (start + row.length > bytes.length) throw cutShort();
    row.set(bytes.subarray(start, start + row.length));
    return start + row.length;
  }
  if (start + 4 > bytes.length) throw cutShort();
  if (256 * bytes[start + 2] + bytes[start + 3] !== width)
    throw damaged(`row ${number} is not as wide as the picture`);
  let at = start + 4;
  // Each channel in turn is runs: a count above 128 and a byte to repeat, or a count and that many bytes.
  for (let channel = 0; channel < 4; channel++) {
    for (let to = channel; to < row.length; ) {
      const repeats = bytes[at] > 128;
      const count = bytes[at++] - (repeats ? 128 : 0);
      if (!(at + (repeats ? 1 : count) <= bytes.length)) throw cutShort();
      const end = to + 4 * count;
      if (count === 0 || end > row.length + channel) throw damaged(`a run does not fit row ${number}`);
      if (repeats) for (const byte = bytes[at++]; to < end; to += 4) row[to] = byte;
      else for (; to < end; to += 4) row[to] = bytes[at++];
    }
  }
  return at;
}

/** The picture's light times `gain`, averaged down to at most `mostWidth` pixels by half as many. */
export function readHdr(bytes: Uint8Array, mostWidth: number, gain = 1): FloatPicture {
  const { width, height, start } = readHeader(bytes);
  const picture = createFloatPicture(Math.min(width, mostWidth), Math.min(height, mostWidth / 2));
  const { rgb } = picture;
  /** For each pixel along a side: the pixel that it goes into, and its share of that. */
  const bins = (from: number, to: number): [places: Uint16Array, shares: Float64Array] => {
    const places = new Uint16Array(from).map((_, pixel) => ((pixel + 0.5) * to) / from);
    const counts = new Uint16Array(to);
    for (const place of places) counts[place]++;
    return [places, Float64Array.from(places, (place) => 1 / counts[place])];
  };
  const [columns, columnShares] = bins(width, picture.width);
  const [rows, rowShares] = bins(height, picture.height);
  // Capped, so that sums stay finite. No texture holds as much.
  const scales = Float64Array.from({ length: 256 }, (_, exponent) =>
    exponent === 0 ? 0 : Math.min(gain * 2 ** (exponent - 136), 1e9),
  );
  const row = new Uint8Array(4 * width);
  for (let y = 0, at = start; y < height; y++) {
    at = readRow(bytes, at, row, y + 1);
    const [rowStart, rowShare] = [rows[y] * picture.width, rowShares[y]];
    for (let x = 0; x < width; ) {
      const column = columns[x];
      const share = rowShare * columnShares[x];
      let red = 0;
      let green = 0;
      let blue = 0;
      for (; x < width && columns[x] === column; x++) {
        const scale = scales[row[4 * x + 3]];
        red += scale * row[4 * x];
        green += scale * row[4 * x + 1];
        blue += scale * row[4 * x + 2];
      }
      const to = 3 * (rowStart + column);
      rgb[to] += share * red;
      rgb[to + 1] += share * green;
      rgb[to + 2] += share * blue;
    }
  }
  return picture;
}
