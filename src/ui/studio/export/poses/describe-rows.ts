import { formatCount } from '../../../count.ts';
import { formatSeconds } from '../capture/time-left.ts';

const counted = (count: number, noun: string): string =>
  `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`;

export function describeRows(rows: number, columns: number, secondsPerRow: number): string {
  return `${counted(rows, 'row')} of ${counted(columns, 'column')}, ${formatSeconds((rows - 1) * secondsPerRow)}`;
}

/** Warns of the columns, counted from 0, whose angles a map would drop. */
export function describeDropped(columns: readonly number[]): string[] {
  if (columns.length === 0) return [];
  const named = columns.slice(0, 12).map((column) => formatCount(column + 1));
  if (columns.length > named.length) named.push(`${formatCount(columns.length - named.length)} more`);
  const list = new Intl.ListFormat('en-GB').format(named);
  return [
    columns.length > 1
      ? `Columns ${list} have angles, but turn no joint.`
      : `Column ${list} has angles, but turns no joint.`,
  ];
}
