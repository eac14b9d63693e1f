import { capturedIn, freeNames, mapFunctions, rename, SMALL_LETTERS, squeeze } from './shader-text.ts';

const HEADER = /\([^(){};]*\)\s*\{/;
const LOCAL = /\b(?!return\b)\w+(?:\[\d+\])? ([A-Za-z_]\w*)(?= =|[;,)[])/g;
const FUNCTION = /^\w+(?:\[\d+\])? (?!main\b)(\w+)\([^(){};]*\) \{/gm;
const STRUCT = /^struct \w+ \{[^}]*/gm;
const MEMBER = /\b(\w+)(?=(?:\[\d+\])?;)/g;
const SWIZZLE = /^([xyzw]+|[rgba]+|[stpq]+)$/;

/** Stages must agree on a uniform's members, so these come from one table. */
function renameMembers(code: string, short: ReadonlyMap<string, string>): string {
  const members = new Set(code.match(STRUCT)?.flatMap((struct) => capturedIn(struct, MEMBER)));
  const shorten = (name: string): string =>
    (members.has(name) && !SWIZZLE.test(name) && short.get(name)) || name;
  return code
    .replaceAll(STRUCT, (struct) => struct.replaceAll(MEMBER, shorten))
    .replaceAll(/(?<=\.)\w+\b(?!\()/g, shorten);
}

/**
 * For GLSL as naga writes it, where no variable shares a name with a function. Structs and globals keep their names,
 * since uniforms are found by them, and must agree between stages.
 */
export function minifyGlsl(code: string, shortMembers: ReadonlyMap<string, string>): string {
  const bare = renameMembers(code.replaceAll(/\/\/.*/g, ''), shortMembers);
  const free = freeNames(bare);
  const functions = capturedIn(bare, FUNCTION);
  const short = new Map(functions.map((name, rank) => [name, free[rank]]));
  const withShortLocals = mapFunctions(bare, HEADER, (text) =>
    rename(text, new Set(capturedIn(text, LOCAL)), [...SMALL_LETTERS, ...free.slice(functions.length)]),
  );
  return (
    withShortLocals
      .replaceAll(/\b\w+(?=\()/g, (name) => short.get(name) ?? name)
      // A directive keeps its own line.
      .split(/^\s*(#.*)$/m)
      .map((piece) => (piece.startsWith('#') ? `\n${piece}\n` : squeeze(piece)))
      .join('')
  );
}
