/**
 * `wanted`, or `stem` with the lowest number after it that makes it new. To name many things while `taken` only
 * grows, give the same `lastNumbers` each time: no number is then tried twice.
 */
export function freeName(
  wanted: string,
  taken: ReadonlySet<string>,
  stem: string = wanted,
  lastNumbers = new Map<string, number>(),
): string {
  let name = wanted;
  for (let number = lastNumbers.get(stem) ?? 2; taken.has(name); number++) {
    name = `${stem} ${number}`;
    lastNumbers.set(stem, number);
  }
  return name;
}
