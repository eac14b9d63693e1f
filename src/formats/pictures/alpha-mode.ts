import type { Material, Picture } from '../../rig/material.ts';
import { memoize } from '../../rig/memoize.ts';
import type { Bytes } from '../model-file.ts';
import { readAlphaRows, readPngLayout } from './png-alpha.ts';

type AlphaMode = Material['alpha'];

/** Alpha up to the first counts as clear, and from the second as solid, since brushes and baking leave some noise. */
const [CLEAR, SOLID] = [15, 240];
/** The widest that an antialiased outline is: in pixels, and as a share of a large picture's longer side. */
const [EDGE_PIXELS, EDGE_SHARE] = [3, 1 / 128];
/** A larger picture is blended without being scanned. */
const MAX_SCANNED = 8192 ** 2;

async function ofPng(bytes: Bytes): Promise<AlphaMode> {
  const layout = readPngLayout(bytes);
  if (!layout.hasAlpha) return 'opaque';
  if (layout.width * layout.height > MAX_SCANNED) return 'blend';
  const widestEdge = Math.max(EDGE_PIXELS, EDGE_SHARE * Math.max(layout.width, layout.height));
  // For each column, how many partly transparent pixels lie directly above one another, down to this row.
  const heights = new Uint32Array(layout.width);
  let [clear, partial, solid] = [0, 0, 0];
  let hasTranslucentArea = false;
  await readAlphaRows(layout, (row) => {
    for (let x = 0, width = 0; x < row.length; x++) {
      if (row[x] >= SOLID) solid++;
      else if (row[x] <= CLEAR) clear++;
      else {
        partial++;
        width = ++heights[x] > widestEdge ? width + 1 : 0;
        hasTranslucentArea ||= width > widestEdge;
        continue;
      }
      heights[x] = width = 0;
    }
    return hasTranslucentArea;
  });
  if (clear + partial === 0) return 'opaque';
  return hasTranslucentArea || clear === 0 || partial > solid ? 'blend' : 'mask';
}

/** WebP encoders set a flag if any pixel is transparent. Blending suits both hard and soft alpha. */
function ofWebp(head: string, bytes: Bytes): AlphaMode {
  const flags = head.endsWith('VP8X') ? bytes[20] : head.endsWith('VP8L') ? bytes[24] : 0;
  return flags & 0x10 ? 'blend' : 'opaque';
}

/**
 * How to use the alpha of a colour map whose material does not say, as those of OBJ and FBX files do not: `'opaque'`
 * if no pixel is transparent, `'mask'` for a cut-out, also with an antialiased outline, and otherwise `'blend'`.
 */
export const alphaModeOf: (picture: Picture) => Promise<AlphaMode> = memoize(async ({ bytes }: Picture) => {
  const head = String.fromCharCode(...bytes.subarray(0, 16));
  // The damage in a picture is reported when it is decoded for drawing.
  if (head.startsWith('\x89PNG')) return ofPng(bytes).catch((): AlphaMode => 'opaque');
  return head.startsWith('RIFF') ? ofWebp(head, bytes) : 'opaque';
});
