import { readFileSync } from 'node:fs';
import type { Plugin } from 'vite';

const MODULE = /wgpu-matrix\.module\.js(?:\?part=([a-z]+[234]?)-?([dn]?))?$/;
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

/** One part of the library at `path`, as a module: a family of functions, what they share, or the index. */
function partOf(path: string, kind: string | undefined, suffix: string): string {
  const source = readFileSync(path, 'utf8');
  const address = (part: string): string => JSON.stringify(`${path}?part=${part}`);
  if (!kind) {
    const families = KINDS.flatMap((kind) =>
      ['', 'd', 'n'].map((suffix) => `export * as ${kind}${suffix} from ${address(`${kind}-${suffix}`)};`),
    );
    return [...families, `export { utils } from ${address('shared')};`].join('\n');
  }
  if (kind === 'shared')
    return `${between(source, '', 'function getAPIImpl').replace('= wrap', '= /* @__PURE__ */ wrap')}
      export { EPSILON, ZeroArray, utils };`;
  const factory = `function getAPIImpl${between(source, `${kind}: getAPI`, '(')}(Ctor) {`;
  const body = between(source, factory, '\n}')
    .replaceAll(/const (\w+) = getAPI\S*\(Ctor\)/g, (_, other) => {
      return `import * as ${other} from ${address(`${other}-${suffix}`)}`;
    })
    .replaceAll(/^( {4}const \w+ =) (?=.*\()/gm, '$1 /* @__PURE__ */ ')
    .replace(/^ {4}return \{/m, 'export {');
  return `import { EPSILON, ZeroArray } from ${address('shared')};
    const Ctor = ${arrayType(kind, suffix)};${body}`;
}

/**
 * Lets the bundler drop the functions of wgpu-matrix that a script does not call. The library makes each family in
 * a factory, so the page and both workers would each carry all of it. Here each factory's body becomes a module.
 */
export function shakeableMatrices(): Plugin {
  return {
    name: 'rigstage-shakeable-matrices',
    apply: 'build',
    load: {
      filter: { id: MODULE },
      handler(id: string): { code: string; moduleSideEffects: false } {
        const [, kind, suffix = ''] = id.match(MODULE) ?? [];
        return { code: partOf(id.split('?')[0], kind, suffix), moduleSideEffects: false };
      },
    },
  };
}
