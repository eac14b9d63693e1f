import { readdir, readFile } from 'node:fs/promises';
import { join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Plugin } from 'vite';
import { link, type ManglerFn } from 'wesl';
import { embed, prefixed } from './embedded-shader.ts';
import { wgslToGlsl } from './wgsl-to-glsl.ts';

const SHADERS = fileURLToPath(new URL('../shaders', import.meta.url));
const SHADER_IMPORT = /^(.*\.wgsl)\?(?:import&)?(?:(full|ibl|layered)&)?(webgpu|webgl2|bindings)\b/;

async function shaderPaths(): Promise<string[]> {
  const paths = await readdir(SHADERS, { recursive: true });
  return paths.filter((path) => path.endsWith('.wgsl')).map((path) => join(SHADERS, path));
}

/** One WGSL text: the module at `root` and all that it imports, for one back end. src/render/editions.ts explains `edition`, but for `layered`, which poses layers. */
export async function linkShader(
  root: string,
  webgl2: boolean,
  mangler?: ManglerFn,
  edition?: string,
): Promise<string> {
  const moduleName = (path: string): string => `./${relative(SHADERS, path).replaceAll('\\', '/')}`;
  const weslSrc: Record<string, string> = {};
  for (const path of await shaderPaths()) weslSrc[moduleName(path)] = await readFile(path, 'utf8');
  const conditions = {
    WEBGL2: webgl2,
    FULL: edition === 'full' || edition === 'ibl',
    IBL: edition === 'ibl',
    LAYERED: edition === 'layered',
  };
  return (await link({ weslSrc, rootModuleName: moduleName(root), conditions, mangler, keepComments: false }))
    .dest;
}

/** Builds the imports that src/engine/shaders.d.ts declares: `name.wgsl?webgpu` and `name.wgsl?webgl2`, whole or `&embedded`, and their editions. */
export function shaders(): Plugin {
  return {
    name: 'rigstage-shaders',
    async load(id: string): Promise<string | undefined> {
      const [, path, edition, backend] = id.match(SHADER_IMPORT) ?? [];
      if (!path) return;
      for (const watched of await shaderPaths()) this.addWatchFile(watched);
      const isEmbedded = id.includes('&embedded');
      const wgsl = await linkShader(path, backend !== 'webgpu', isEmbedded ? prefixed : undefined, edition);
      const declarations = wgsl.matchAll(/@binding\((\d+)\)\s+var(?:<[^>]*>)? (\w+)/g);
      const bindings = Object.fromEntries(
        [...declarations].map(([, binding, name]) => [name, Number(binding)]),
      );
      // The linker adds a digit to a name that clashes with any other, even a local one.
      const renamed = Object.keys(bindings).find((name) => /\d$/.test(name));
      if (renamed) this.error(`The linker renamed a binding to ${renamed}. Rename what it clashes with.`);
      if (backend === 'bindings') {
        const units = Object.entries(bindings).filter(([name]) => !name.endsWith('Sampler'));
        return `export default ${JSON.stringify(Object.fromEntries(units))};`;
      }
      const isGlsl = backend === 'webgl2';
      const label = relative(SHADERS, path).replaceAll('\\', '/');
      const json = JSON.stringify(
        isEmbedded
          ? embed(wgsl, bindings, isGlsl)
          : { label, bindings, ...(isGlsl ? { stages: wgslToGlsl(wgsl) } : { code: wgsl }) },
      );
      // Indentation is a third of the text.
      return `export default ${json.replaceAll(/(\\n)(?:\\n| )+/g, '$1')};`;
    },
  };
}
