/** `wanted`, or `stem` with the lowest number after it that makes it new. */
export function freeName(wanted: string, taken: ReadonlySet<string>, stem: string = wanted): string {
  let name = wanted;
  for (let number = 2; taken.has(name); number++) name = `${stem} ${number}`;
  return name;
}
