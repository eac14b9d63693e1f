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

const compareNames = new Intl.Collator('en', { numeric: true }).compare;

/**
 * The order of a folder's files, nearest first. That of OBJ files is that of the joints, which pose text's columns
 * follow: `part2` comes before `part10`, and `Body.obj` before `Body_Arm.obj`.
 */
export function comparePaths(a: string, b: string): number {
  const [first, second] = [splitPath(a), splitPath(b)];
  const compareSteps = (one: string, other: string): number =>
    compareNames(stemOf(one), stemOf(other)) || compareNames(one, other);
  return first.reduce(
    (order, step, i) => order || compareSteps(step, second[i]),
    first.length - second.length,
  );
}

/** The folders that all the paths lie in, from the top. */
export function sharedFolders(paths: readonly string[]): string[] {
  const [first, ...others] = paths.map((path) => splitPath(path).slice(0, -1));
  const differing = first.findIndex((step, i) => others.some((folders) => folders[i] !== step));
  return differing < 0 ? first : first.slice(0, differing);
}
