// What minifying WGSL and GLSL have in common.

export const SMALL_LETTERS = 'abcdefghijklmnopqrstuvwxyz';
const CAPITALS = SMALL_LETTERS.toUpperCase();
/** A word that is not a member's name. */
const VARIABLE = /(?<![.\w@])\w+/g;

/** Every group that `pattern` captures. */
export function capturedIn(text: string, pattern: RegExp): string[] {
  return [...text.matchAll(pattern)].flatMap((match) => match.slice(1).join(' ').match(/\w+/g) ?? []);
}

/** The names of one or two letters that `text` does not use. No keyword begins with a capital. */
export function freeNames(text: string): string[] {
  const taken = new Set(text.match(/\b\w\w?\b/g));
  return ['', ...SMALL_LETTERS, ...CAPITALS]
    .flatMap((follower) => [...CAPITALS].map((capital) => capital + follower))
    .filter((name) => !taken.has(name));
}

/** Gives `names` the first of `spare` that nothing else in `text` has. Members keep theirs. */
export function rename(text: string, names: ReadonlySet<string>, spare: readonly string[]): string {
  const others = new Set(text.match(VARIABLE)?.filter((name) => !names.has(name)));
  const free = spare.filter((name) => !others.has(name));
  if (names.size > free.length) return text;
  const short = new Map([...names].map((name, rank) => [name, free[rank]]));
  return text.replaceAll(VARIABLE, (name) => short.get(name) ?? name);
}

/** Changes each function, from its `header`, which ends with a brace, to the end of its body. */
export function mapFunctions(code: string, header: RegExp, change: (text: string) => string): string {
  let [result, depth, cut, isInFunction] = ['', 0, 0, false];
  for (const { 0: mark, index } of code.matchAll(new RegExp(`${header.source}|[{}]`, 'g'))) {
    const starts = depth === 0 && mark.length > 1;
    depth += mark === '}' ? -1 : 1;
    if (!starts && !(isInFunction && depth === 0)) continue;
    result += starts ? code.slice(cut, index) : change(code.slice(cut, index));
    [cut, isInFunction] = [index, starts];
  }
  return result + code.slice(cut);
}

/** Drops each space that parts neither two words nor two operators, and zeros beside a decimal point. */
export function squeeze(code: string): string {
  return code
    .replaceAll(/\s+/g, (space, at: number) => {
      const pair = `${code[at - 1] ?? ''}${code[at + space.length] ?? ''}`;
      return /^(\w\w|[-+*/&|<>=!]{2})$/.test(pair) ? ' ' : '';
    })
    .replaceAll(/(?<=\b\d+\.)0\b|\b0(?=\.\d*[1-9])/g, '');
}
