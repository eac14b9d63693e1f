import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Plugin } from 'vite';
import { minifyGlsl } from './minify-glsl.ts';
import { minifyWgsl, shortNames } from './minify-wgsl.ts';

const SHADERS = join(import.meta.dirname, '../../shaders');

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
        for (const name in shader.stages) shader.stages[name] = minifyGlsl(shader.stages[name], short);
        return `export default ${JSON.stringify(shader)};`;
      },
    },
  };
}
