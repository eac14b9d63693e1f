import { median } from '../statistics.ts';
import { rounded, section, times, whole } from '../tables.ts';
import type { Race } from './page/main.ts';
import type { RetargetRace } from './page/retarget.ts';

export interface Row extends Race {
  /** The kind of sample, or the name of a corpus file. */
  readonly name: string;
}

export interface ReaderRun {
  readonly date: string;
  readonly machine: string;
  readonly three: string;
  /** Each kind's sizes are in rising order. */
  readonly samples: readonly Row[];
  readonly corpus: readonly Row[];
  readonly retargeting: readonly RetargetRace[];
}

const HEAD = ['File', 'kB', 'Bytes alone, ms', 'Rigstage, ms', 'three.js, ms', 'Lead'];

const advantageOf = ({ times }: Row): number => median(times.three) / median(times.rigstage);
const goalOf = (name: string): number => (/OBJ|BVH/.test(name) ? 2 : 1);

export function formatRow(row: Row): string[] {
  const { bytes, rigstage, three } = row.times;
  const medians = [bytes, rigstage, three].map((rounds) => rounded(median(rounds)));
  return [row.name, whole(row.bytes / 1000), ...medians, times(advantageOf(row))];
}

/** The power of the size that Rigstage's time follows between two files. */
function growth(small: Row, large: Row): number {
  const slowing = median(large.times.rigstage) / median(small.times.rigstage);
  return Math.log(slowing) / Math.log(large.bytes / small.bytes);
}

function summarize(name: string, rows: readonly Row[]): string[] {
  const leads = rows.map(advantageOf);
  const missed = rows
    .filter((row) => advantageOf(row) < goalOf(name))
    .map(({ bytes }) => whole(bytes / 1000));
  return [
    name,
    `${times(Math.min(...leads))} to ${times(Math.max(...leads))}`,
    `${goalOf(name)}x`,
    missed.length > 0 ? `not at ${missed.join('; ')} kB` : 'yes',
    growth(rows[rows.length - 3], rows[rows.length - 1]).toFixed(2),
  ];
}

function formatMemory(row: Row): string[][] {
  if (!row.memory) return [];
  const { rigstage, three } = row.memory;
  const isMet = advantageOf(row) >= 2 && rigstage.atEnd <= three.atEnd && rigstage.kept <= three.kept;
  const sizes = [rigstage.atEnd, three.atEnd, rigstage.kept, three.kept].map((bytes) => whole(bytes / 1000));
  return [[row.name, times(advantageOf(row)), ...sizes, isMet ? 'yes' : 'no']];
}

function formatRetargeting({ pair, frames, times: rounds }: RetargetRace): string[] {
  const [ours, theirs] = [rounds.rigstage, rounds.three].map(median);
  const perFrame = rounded((1000 * ours) / frames);
  return [
    pair,
    whole(frames),
    rounded(ours),
    perFrame,
    rounded(theirs),
    times(theirs / ours),
    theirs >= 5 * ours ? 'yes' : 'no',
  ];
}

export function formatReaderReport({
  date,
  machine,
  three,
  samples,
  corpus,
  retargeting,
}: ReaderRun): string {
  const names = [...new Set(samples.map(({ name }) => name))];
  const summary = names.map((name) =>
    summarize(
      name,
      samples.filter((row) => row.name === name),
    ),
  );
  return [
    `Measured by \`npm run bench:readers\` on ${date.slice(0, 10)}: ${machine}; three.js ${three}.`,
    ...section(
      'Targets',
      "The lead is three.js's time over Rigstage's. Growth is the power of the size that Rigstage's time follows over the three largest sizes: 1 is linear.",
      ['File', 'Lead', 'Target', 'Met', 'Growth'],
      summary,
    ),
    ...section('Generated files', 'Each time is a median.', HEAD, samples.map(formatRow)),
    ...section('Corpus files', 'Public models, as their exporters wrote them.', HEAD, corpus.map(formatRow)),
    ...section(
      'FBX',
      'The target is a lead of 2x with no more memory. Memory is in kB: what one read has added to the heap as it ends, and what its result keeps.',
      ['File', 'Lead', 'Rigstage at end', 'three.js at end', 'Rigstage keeps', 'three.js keeps', 'Met'],
      corpus.flatMap(formatMemory),
    ),
    ...section(
      'Retargeting',
      'The target is a lead of 5x over `retargetClip`, in a time that grows no faster than the frames.',
      ['Pair', 'Frames', 'Rigstage, ms', 'A frame, µs', 'three.js, ms', 'Lead', 'Met'],
      retargeting.map(formatRetargeting),
    ),
  ].join('\n\n');
}
