// The parts of the table in shaders/engine/impostors/sheet.wgsl, in rows of four words.
import structs from '../../../shaders/engine/impostors/sheet.wgsl?layout';

export const FIRST_SLOT = 16;
/** No more, because a sheet's row must fit in 16 bits. */
export const SLOT_BITS = 13;
/** The hash table is then at most half full. */
export const MOST_SHEETS = 2 ** SLOT_BITS / 2;
export const FIRST_SHEET_ROW = FIRST_SLOT + 2 ** SLOT_BITS;
export const SHEET_ROWS = structs.Sheet.words / 4;
export const TABLE_ROWS = FIRST_SHEET_ROW + MOST_SHEETS * SHEET_ROWS;

/** As in shaders/engine/impostors/quad.wgsl. */
export const QUADS_AN_INSTANCE = 512;
/** The most pictures that are posed and drawn at once. */
export const MOST_STILLS = 256;
/** A model with fewer members has too little to share. */
export const FEWEST_MEMBERS = 16;
