import { type AtlasShape, COLUMN_WIDTH } from './atlas-space.ts';
import { SAMPLES_SIDE } from './sheets/sheet-layout.ts';

/** More than one member could use, unless it shared its sheet with none. */
const TEXELS_A_MEMBER = 50_000;
/** A small atlas has no fewer columns, as long as those can be of this height. */
const [FULL_COLUMNS, LEAST_HEIGHT] = [8, 2048];

/** The size of an atlas for so many members. `budget` is in bytes, and must hold the samples too. */
export function fitAtlas(
  members: number,
  budget: number,
  texelBytes: number,
  maxSize: number,
): Pick<AtlasShape, 'columns' | 'height'> {
  // The samples have a depth buffer too.
  const samplesBytes = SAMPLES_SIDE ** 2 * (texelBytes + 4);
  // It grows by doubling, because a new atlas starts empty.
  const wanted = TEXELS_A_MEMBER * 2 ** Math.ceil(Math.log2(members));
  const texels = Math.min(wanted, (budget - samplesBytes) / texelBytes);
  const columns = Math.max(
    1,
    Math.min(
      Math.floor(texels / COLUMN_WIDTH / LEAST_HEIGHT),
      FULL_COLUMNS,
      Math.floor(maxSize / COLUMN_WIDTH),
    ),
  );
  return { columns, height: Math.min(Math.floor(texels / COLUMN_WIDTH / columns), maxSize) };
}
