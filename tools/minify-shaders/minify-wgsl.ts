import { capturedIn, freeNames, mapFunctions, rename, SMALL_LETTERS, squeeze } from './shader-text.ts';

const NAME = /\b[A-Za-z]\w{2,}/g;
const HEADER = /\bfn\s[^{]*\{/;
const VARIABLE = /\b(?:let|const|override|var(?:<[^>]*>)?)\s+(\w+)/g;
const TYPED = /(?<!case )\b([A-Za-z]\w*)\s*:/g;
const CALLABLE = /\b(?:fn|struct|alias)\s+(\w+)/g;
/** Swizzles, address spaces and the members of built-in structs, any of which a shader may also declare. */
const PREDECLARED =
  /^([xyzw]+|[rgba]+|default|function|private|workgroup|uniform|storage|read|write|read_write|fract|whole|exp|old_value|exchanged)$/;

const declaredIn = (code: string): string[] =>
  [VARIABLE, TYPED, CALLABLE].flatMap((kind) => capturedIn(code, kind));

/** A short name for each that `sources` declare. One table serves all, so that shared code stays alike for gzip. */
export function shortNames(sources: readonly string[]): Map<string, string> {
  const text = sources.join('\n').replaceAll(/\/\/.*/g, '');
  const uses = new Map(declaredIn(text).map((name) => [name, 0]));
  for (const [name] of text.matchAll(NAME)) if (uses.has(name)) uses.set(name, (uses.get(name) ?? 0) + 1);
  const free = freeNames(text);
  const commonestFirst = [...uses].sort(([, a], [, b]) => b - a).slice(0, free.length);
  return new Map(commonestFirst.map(([name], rank) => [name, free[rank]]));
}

/** Entry points and overrides keep their names, by which pipelines find them. */
export function minifyWgsl(code: string, short: ReadonlyMap<string, string>): string {
  const callable = new Set(capturedIn(code, CALLABLE));
  const kept = new Set([
    ...capturedIn(code, /@(?:vertex|fragment|compute)\b[^{]*?\bfn\s+(\w+)|\boverride\s+(\w+)/g),
    ...capturedIn(code, /@(?:builtin|interpolate)\(([^)]*)|@(\w+)|\b(default|function)\b/g),
    // A variable may share its name with a built-in function or type.
    ...capturedIn(code, /\b(\w+)[(<]/g).filter((name) => !callable.has(name)),
  ]);
  const globals = new Set([
    ...callable,
    ...capturedIn(
      mapFunctions(code, HEADER, () => ''),
      VARIABLE,
    ),
  ]);
  const withShortLocals = mapFunctions(code, HEADER, (text) => {
    const locals = [TYPED, VARIABLE].flatMap((kind) => capturedIn(text, kind));
    return rename(text, new Set(locals.filter((name) => !kept.has(name) && !globals.has(name))), [
      ...SMALL_LETTERS,
    ]);
  });
  const renamed = new Set(declaredIn(code).filter((name) => !kept.has(name) && !PREDECLARED.test(name)));
  return squeeze(withShortLocals.replaceAll(NAME, (name) => (renamed.has(name) && short.get(name)) || name));
}
