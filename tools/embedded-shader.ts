import type { ManglerFn } from 'wesl';
import { wgslToGlsl } from './wgsl-to-glsl.ts';

/** Keeps our names apart from those of the shader that the functions are put into. */
export const prefixed: ManglerFn = ({ originalName }) => `rigstage_${originalName}`;

/**
 * The functions of a linked shader, for another renderer's: without the entry point and the declarations of its
 * resources, which keep their names. `RIGSTAGE_FEATURES` stands for the value of the override.
 */
export function embed(wgsl: string, bindings: Record<string, number>, isGlsl: boolean): string {
  if (!isGlsl) {
    return wgsl
      .replace(/@vertex.*?\n}/s, '')
      .replaceAll(/@group.*;/g, '')
      .replace(/override (\w+).*;/, 'const $1 = RIGSTAGE_FEATURES;');
  }
  const names = new Map(Object.entries(bindings).map(([name, binding]) => [String(binding), name]));
  return wgslToGlsl(wgsl)
    .vertex.replace(/void main\(\).*/s, '')
    .replaceAll(/^(precision|uniform) .*;/gm, '')
    .replaceAll(/_group_0_binding_(\d+)_vs/g, (_, binding: string) => names.get(binding) as string);
}
