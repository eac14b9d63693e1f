// The array on the GPU that holds all crowds' records: a header row, then each stream in turn. Every stream has room
// for every member, because an edit cannot be refused for lack of memory. Only records that exist are written or read.
import structs from '../../../shaders/engine/member.wgsl?layout';
import type { Records } from './records.ts';

/** By the fields of `Streams` in member.wgsl. */
const STREAMS = { placement: structs.Placement, animation: structs.Animation, looks: structs.Looks };
export type Stream = keyof typeof STREAMS;
export const STREAM_NAMES = Object.keys(STREAMS) as Stream[];

const MEMBER_WORDS = STREAM_NAMES.reduce((sum, stream) => sum + STREAMS[stream].words, 0);

/** The places that a crowd takes: a multiple of four, so that no row of four words is shared with another crowd. */
export const placesFor = (count: number): number => 4 * Math.ceil(count / 4);

/** The size of an array with so many places, and the most places that fit in so many rows. */
export const memberRows = (capacity: number): number => 1 + (capacity * MEMBER_WORDS) / 4;
export const memberCapacity = (rows: number): number => 4 * Math.floor((rows - 1) / MEMBER_WORDS);

/** The first row of an array with `capacity` places. */
export function streamHeader(capacity: number): Uint32Array<ArrayBuffer> {
  const header = new Uint32Array(4);
  let row = 1;
  for (const stream of STREAM_NAMES) {
    header[structs.Streams.offsets[stream]] = row;
    row += (capacity * STREAMS[stream].words) / 4;
  }
  return header;
}

/** The row at which a crowd's records of one stream start. */
export function firstRow(header: Uint32Array, stream: Stream, firstMember: number): number {
  return header[structs.Streams.offsets[stream]] + (firstMember * STREAMS[stream].words) / 4;
}

/** The whole rows that hold the records from `first` to before `end`, and the number of the first among the crowd's. */
export function rowsOf(
  { layout, words }: Records,
  first: number,
  end: number,
): [row: number, words: Uint32Array<ArrayBuffer>] {
  const row = Math.floor((first * layout.words) / 4);
  return [row, words.subarray(4 * row, 4 * Math.ceil((end * layout.words) / 4))];
}
