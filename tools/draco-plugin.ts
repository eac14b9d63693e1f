import type { Plugin } from 'vite';

/**
 * Draco's script looks for its wasm file with CommonJS names, which an ES module lacks in Node and which a
 * user's bundler would try to resolve. It is handed the wasm's bytes, so a build can do without those names.
 */
export function portableDraco(): Plugin {
  return {
    name: 'rigstage-portable-draco',
    transform: {
      filter: { id: /draco_decoder_nodejs\.js$/ },
      handler: (code: string): string => code.replaceAll(/require\("node:fs"\)|__dirname|__filename/g, '""'),
    },
  };
}
