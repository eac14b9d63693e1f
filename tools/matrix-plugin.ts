import { readFileSync } from 'node:fs';
import { type Plugin, parseAst } from 'vite';
import { memoize } from '../src/rig/memoize.ts';

const MODULE = /wgpu-matrix\.module\.js(\?|$)/;
const KINDS = ['mat3', 'mat4', 'quat', 'vec2', 'vec3', 'vec4'];

/** What the functions of a family return, by the suffix of its name. */
function arrayType(kind: string, suffix: string): string {
  if (suffix === 'n') return kind === 'mat3' ? 'ZeroArray' : 'Array';
  return suffix === 'd' ? 'Float64Array' : 'Float32Array';
}

function between(text: string, start: string, end: string): string {
  const from = text.indexOf(start);
  const to = text.indexOf(end, from + start.length);
  if (from < 0 || to < 0) throw new Error(`wgpu-matrix no longer has "${start}". Update this plugin.`);
  return text.slice(from + start.length, to);
}

/** The text of each function and constant in a factory's body, by name. */
const membersOf = memoize((body: string): Map<string, string> => {
  const declarations = body.slice(0, body.lastIndexOf('return {'));
  const texts = parseAst(declarations).body.map(({ start, end }) => declarations.slice(start, end));
  return new Map(texts.map((text) => [text.match(/\w+/g)?.[1] ?? '', text]));
});

/** One part of the library as a module: the index, what all share, a family such as `mat4d`, or one member of it. */
function partOf(path: string, source: string, part: string): string {
  const from = (other: string): string => `from ${JSON.stringify(`${path}?${other}`)};`;
  if (!part) {
    const families = KINDS.flatMap((kind) => [kind, `${kind}d`, `${kind}n`]);
    return `${families.map((name) => `export * as ${name} ${from(name)}`).join('')} export { utils } ${from('shared')}`;
  }
  if (part === 'shared')
    return `${between(source, '', 'function getAPIImpl').replace('= wrap', '= /* @__PURE__ */ wrap')}
      export { EPSILON, ZeroArray, utils };`;

  const [family, member] = part.split('-');
  const [kind, suffix] = [family.slice(0, 4), family.slice(4)];
  const body = between(
    source,
    `function getAPIImpl${between(source, `${kind}: getAPI`, '(')}(Ctor) {`,
    '\n}',
  );
  const exported = between(body, '\n    return {', '}').match(/\w+/g) ?? [];
  if (!member) return exported.map((name) => `export { ${name} } ${from(`${family}-${name}`)}`).join('');

  const members = membersOf(body);
  const text = members.get(member) ?? '';
  const imports = [...new Set(text.match(/(?<![.\w])\w+/g))]
    .filter((name) => name !== member && members.has(name))
    .map((name) =>
      KINDS.includes(name)
        ? `import * as ${name} ${from(name + suffix)}`
        : `import { ${name} } ${from(`${family}-${name}`)}`,
    );
  return `import { EPSILON, ZeroArray } ${from('shared')}${imports.join('')}
    export ${text.replaceAll(/\bCtor\b/g, arrayType(kind, suffix))}`;
}

/**
 * Lets the bundler leave each function of wgpu-matrix to the chunks that call it. The library makes each family in a
 * factory, so the page and both workers would each carry all of it. Here each function becomes a module.
 */
export function shakeableMatrices(): Plugin {
  let source: string;
  return {
    name: 'rigstage-shakeable-matrices',
    apply: 'build',
    load: {
      filter: { id: MODULE },
      handler(id: string): { code: string; moduleSideEffects: false } {
        const [path, part = ''] = id.split('?');
        source ??= readFileSync(path, 'utf8').replaceAll(/\/\*[\s\S]*?\*\/|\/\/.*/g, '');
        return { code: partOf(path, source, part), moduleSideEffects: false };
      },
    },
  };
}
