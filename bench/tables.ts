// How the reports write numbers and tables.

export const NONE = '-';
export const whole = (value?: number): string =>
  value === undefined ? NONE : Math.round(value).toLocaleString('en');
export const rounded = (value: number): string =>
  value >= 100 ? whole(value) : value.toFixed(value >= 10 ? 1 : 2);
export const times = (ratio?: number): string => (ratio === undefined ? NONE : `${ratio.toFixed(2)}x`);

/** Markdown, padded so that it also reads well in a terminal. Nothing, if there are no rows. */
export function section(
  title: string,
  text: string,
  head: readonly string[],
  rows: readonly string[][],
): string[] {
  if (rows.length === 0) return [];
  const widths = head.map((name, column) =>
    Math.max(3, name.length, ...rows.map((row) => row[column].length)),
  );
  const line = (row: readonly string[]): string =>
    `| ${row.map((entry, column) => entry.padEnd(widths[column])).join(' | ')} |`;
  return [
    `### ${title}`,
    text,
    [head, widths.map((width) => '-'.repeat(width)), ...rows].map(line).join('\n'),
  ];
}
