import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { WgslReflect } from 'wgsl_reflect/wgsl_reflect.module.js';
import { linkShader } from '../../tools/shader-plugin.ts';

const pathOf = (name) => fileURLToPath(new URL(`../../shaders/${name}.wgsl`, import.meta.url));
export const textOf = (name) => readFileSync(pathOf(name), 'utf8');

/** Without the bodies of functions, some of which the reflector cannot parse. */
export async function reflect(name) {
  const code = await linkShader(pathOf(name), false, undefined, 'ibl');
  return new WgslReflect(code.replaceAll(/(\bfn [^{]*\{)\n.*?\n\}/gs, '$1}'));
}

export const byName = ({ members }, describe) =>
  Object.fromEntries(members.map((member) => [member.name, describe(member)]));

/** The words that each of a struct's fields would read. */
export const fieldsOf = (struct, words) =>
  byName(struct, ({ offset, size }) => [...words.slice(offset / 4, (offset + size) / 4)]);

/** A file's unsigned constants. */
export function constantsOf(name) {
  const constants = textOf(name).matchAll(/^const (\w+) = (\d+)u;/gm);
  return Object.fromEntries([...constants].map(([, key, value]) => [key, Number(value)]));
}
