import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Plugin } from 'vite';

const SHADERS = join(import.meta.dirname, '../shaders');
const NAME = /\b[A-Za-z]\w{2,}/g;
const DECLARED = /\b(?:fn|struct|alias|let|const|var(?:<[^>]*>)?)\s+(\w+)|(?<!case )\b(\w+)\s*:/g;
/** Swizzles, address spaces and the members of built-in structs, any of which a shader may also declare. */
const PREDECLARED =
  /^([xyzw]+|[rgba]+|default|function|private|workgroup|uniform|storage|read|write|read_write|fract|whole|exp|old_value|exchanged)$/;
const GLSL_LOCAL = /\b(?!return\b)\w+(?:\[\d+\])? ([A-Za-z_]\w*)(?= =|[;,)[])/g;
const CAPITALS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ';
const FOLLOWERS = `abcdefghijklmnopqrstuvwxyz0123456789${CAPITALS}`;

function namesIn(text: string, pattern: RegExp): string[] {
  return [...text.matchAll(pattern)].flatMap((match) => match.slice(1).join(' ').match(NAME) ?? []);
}

/** The names of one or two letters that `text` does not use. No keyword begins with a capital. */
function freeNames(text: string): string[] {
  const taken = new Set(text.match(/\b\w\w?\b/g));
  return ['', ...FOLLOWERS]
    .flatMap((follower) => [...CAPITALS].map((capital) => capital + follower))
    .filter((name) => !taken.has(name));
}

/** A short name for each that `sources` declare. One table serves all, so that shared code stays alike for gzip. */
export function shortNames(sources: readonly string[]): Map<string, string> {
  const text = sources.join('\n').replaceAll(/\/\/.*/g, '');
  const uses = new Map(namesIn(text, DECLARED).map((name) => [name, 0]));
  for (const [name] of text.matchAll(NAME)) if (uses.has(name)) uses.set(name, (uses.get(name) ?? 0) + 1);
  const free = freeNames(text);
  const commonestFirst = [...uses].sort(([, a], [, b]) => b - a).slice(0, free.length);
  return new Map(commonestFirst.map(([name], rank) => [name, free[rank]]));
}

/** Drops each space that parts neither two words nor two operators. */
function squeeze(code: string): string {
  return code
    .replaceAll(/\s+/g, (space, at: number) => {
      const pair = `${code[at - 1] ?? ''}${code[at + space.length] ?? ''}`;
      return /^(\w\w|[-+*/&|<>=!]{2})$/.test(pair) ? ' ' : '';
    })
    .trim();
}

/** Entry points and overrides keep their names, by which pipelines find them. */
export function minifyWgsl(code: string, short: ReadonlyMap<string, string>): string {
  const renamed = new Set(namesIn(code, DECLARED).filter((name) => !PREDECLARED.test(name)));
  const defined = new Set(namesIn(code, /\b(?:fn|struct|alias)\s+(\w+)/g));
  const kept = [
    ...namesIn(code, /@(?:vertex|fragment|compute)\b[^{]*?\bfn\s+(\w+)|\boverride\s+(\w+)/g),
    ...namesIn(code, /@(?:builtin|interpolate)\(([^)]*)|@(\w+)/g),
    // A variable may share its name with a built-in function or type.
    ...namesIn(code, /\b(\w+)[(<]/g).filter((name) => !defined.has(name)),
  ];
  for (const name of kept) renamed.delete(name);
  return squeeze(code.replaceAll(NAME, (name) => (renamed.has(name) && short.get(name)) || name));
}

/** Cuts GLSL before each function's parameters and after its body, so that every second piece is those two. */
function splitFunctions(code: string): string[] {
  const pieces: string[] = [];
  let [depth, cut, isFunction] = [0, 0, false];
  for (const { 0: mark, index } of code.matchAll(/\([^(){};]*\)\s*\{|[{}]/g)) {
    const starts = depth === 0 && mark.startsWith('(');
    depth += mark === '}' ? -1 : 1;
    if (!starts && !(isFunction && depth === 0)) continue;
    pieces.push(code.slice(cut, index));
    [cut, isFunction] = [index, starts];
  }
  return [...pieces, code.slice(cut)];
}

/** Only locals are renamed, because uniforms are found by their names. A directive keeps its own line. */
export function minifyGlsl(code: string): string {
  const free = freeNames(code);
  const renameLocals = (text: string): string => {
    const locals = new Set([...text.matchAll(GLSL_LOCAL)].map(([, name]) => name));
    const short = new Map([...locals].map((name, rank) => [name, free[rank]]));
    return text.replaceAll(/(?<![.\w])\w+/g, (name) => short.get(name) ?? name);
  };
  return splitFunctions(code.replaceAll(/\/\/.*/g, ''))
    .map((piece, index) => (index % 2 === 1 ? renameLocals(piece) : piece))
    .join('')
    .split(/^\s*(#.*)$/m)
    .map((piece) => (piece.startsWith('#') ? `\n${piece}\n` : squeeze(piece)))
    .join('');
}

/** Minifies, in builds, the modules that shader-plugin.ts makes. */
export function minifiedShaders(): Plugin {
  let short: Map<string, string>;
  return {
    name: 'rigstage-minified-shaders',
    apply: 'build',
    buildStart(): void {
      const paths = readdirSync(SHADERS, { recursive: true, encoding: 'utf8' }).sort();
      const shaders = paths.filter((path) => path.endsWith('.wgsl'));
      short = shortNames(shaders.map((path) => readFileSync(join(SHADERS, path), 'utf8')));
    },
    transform: {
      filter: { id: /\.wgsl\?/ },
      handler(module: string): string {
        const shader = JSON.parse(module.slice(module.indexOf('{'), module.lastIndexOf('}') + 1));
        if (shader.code) shader.code = minifyWgsl(shader.code, short);
        for (const name in shader.stages) shader.stages[name] = minifyGlsl(shader.stages[name]);
        return `export default ${JSON.stringify(shader)};`;
      },
    },
  };
}
