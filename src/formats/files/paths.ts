/** Undoes percent-encoding. Exporters also write names as they are, so `100%.png` stays as it is. */
export function decodeLink(uri: string): string {
  try {
    return decodeURIComponent(uri);
  } catch {
    return uri;
  }
}

/** The folders and the file name of a path with either kind of slash, with `.` and `..` resolved. */
export function splitPath(path: string): string[] {
  const steps: string[] = [];
  for (const step of path.split(/[/\\]/)) {
    if (step === '..') steps.pop();
    else if (step !== '.' && step !== '') steps.push(step);
  }
  return steps;
}

export function baseName(path: string): string {
  return splitPath(path).at(-1) ?? '';
}

/** The file name without its extension. */
export function stemOf(path: string): string {
  return baseName(path).replace(/(?<=.)\.[^.]*$/, '');
}

/** part2 comes before part10: the order of OBJ files is that of the joints, which pose text's columns follow. */
export const compareNames: (a: string, b: string) => number = new Intl.Collator('en', { numeric: true })
  .compare;
