/** What differs between warnings of one kind: a file's name before a colon, quoted names, paths, and numbers. */
const PARTICULARS = [/^[^:"]+\.\w{2,8}:/, /"[^"]*"/g, /\S+\.[a-z]\w{1,7}\b/gi, /\d+([.,]\d+)*/g];

const kindOf = (line: string): string =>
  PARTICULARS.reduce((rest, pattern) => rest.replace(pattern, '_'), line);

/** Gathers the lines that say the same of different things, in the order in which each kind first comes. */
export function groupLines(lines: readonly string[]): string[][] {
  const groups = new Map<string, string[]>();
  for (const line of new Set(lines)) {
    const kind = kindOf(line);
    const group = groups.get(kind);
    if (group) group.push(line);
    else groups.set(kind, [line]);
  }
  return [...groups.values()];
}
