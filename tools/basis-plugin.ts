import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Plugin } from 'vite';
import { MADE_FROM } from './notices-plugin.ts';

const LIBS = join(import.meta.dirname, '../node_modules/@loaders.gl/textures/dist/libs');
const ID = `${MADE_FROM}${join(LIBS, 'basis_transcoder.js')}?module`;

/**
 * Builds `virtual:basis-transcoder`, which src/render/ktx2/basis.d.ts declares: Basis Universal's own build, as an ES
 * module with its WebAssembly inside. @loaders.gl/textures ships those files, but does not export them.
 */
export function basisTranscoder(): Plugin {
  return {
    name: 'rigstage-basis-transcoder',
    resolveId: { filter: { id: /^virtual:basis-transcoder$/ }, handler: () => ID },
    load: {
      filter: { id: /basis_transcoder\.js\?module/ },
      async handler(): Promise<string> {
        const script = await readFile(join(LIBS, 'basis_transcoder.js'), 'utf8');
        const wasm = await readFile(join(LIBS, 'basis_transcoder.wasm'), 'base64');
        // It is handed the wasm's bytes, so it can do without the CommonJS names by which it would find them.
        const factory = script
          .slice(0, script.lastIndexOf('if(typeof exports'))
          .replaceAll(/require\("(node:)?fs"\)|__dirname|__filename/g, '""');
        return `${factory}\nexport { BASIS as createTranscoder };\nexport const wasm = '${wasm}';`;
      },
    },
  };
}
