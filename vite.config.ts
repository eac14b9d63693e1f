import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { defineConfig, type Plugin } from 'vite';
import { basisTranscoder } from './tools/basis-plugin.ts';
import { portableDraco } from './tools/draco-plugin.ts';
import { folderRedirects } from './tools/folder-redirect-plugin.ts';
import { layouts } from './tools/layout-plugin.ts';
import { shakeableMatrices } from './tools/matrix-plugin.ts';
import { notices } from './tools/notices-plugin.ts';
import { shaders } from './tools/shader-plugin.ts';

const { collect, write } = notices();

export const sourcePlugins = (): Plugin[] => [
  shaders(),
  layouts(),
  shakeableMatrices(),
  portableDraco(),
  basisTranscoder(),
];

/** The oldest browsers that run the library. The README lists them, and the studio's. */
export const target = ['chrome111', 'firefox115', 'safari16.4', 'ios16.4'];

export const rolldownOptions = {
  // The command is bundled with the library, and imports these from Node.
  external: [/^node:/],
  // V8 folds a const but not a var, which the readers' inner loops feel.
  output: { topLevelVar: false },
  // Linking the shaders is most of the build, and a slow machine would be warned of that.
  checks: { bundlerTimings: false },
};

/**
 * WebKit runs a worker's entry a second time if a chunk imports it, and a strict entry exports nothing to import.
 * It takes a plugin, because Vite overrides this option in `worker.rolldownOptions`.
 */
const strictEntry: Plugin = {
  name: 'rigstage-strict-worker-entry',
  options: (options) => ({ ...options, preserveEntrySignatures: 'strict' }),
};

const inRoot = (...names: string[]): string => join(import.meta.dirname, ...names);

/** The examples import the library by its public names, as a user's program does. */
export const alias = [{ find: /^rigstage(\/\w+)?$/, replacement: `${inRoot('src')}$1/index.ts` }];

const examples = existsSync(inRoot('examples')) ? readdirSync(inRoot('examples')) : [];
const exampleFolders = examples
  .filter((name) => existsSync(inRoot('examples', name, 'index.html')))
  .map((name) => `examples/${name}`);
const pages = Object.fromEntries(
  [['index', '.'], ...examples.map((name) => [name, `examples/${name}`])]
    .map(([name, folder]) => [name, inRoot(folder, 'index.html')])
    .filter(([, page]) => existsSync(page)),
);

export default defineConfig({
  // A missing file must be a 404, not the studio's page.
  appType: 'mpa',
  resolve: { alias },
  base: './',
  html: { additionalAssetSources: { 'rig-stage': { srcAttributes: ['src'] } } },
  plugins: [sourcePlugins(), collect, write, folderRedirects(exampleFolders)],
  worker: { format: 'es', plugins: () => [sourcePlugins(), collect, strictEntry], rolldownOptions },
  // Vite's scan misses what only a worker imports: it would reload the page on meeting them.
  optimizeDeps: {
    include: [
      'comlink',
      'draco3d/draco_decoder_nodejs.js',
      'earcut',
      'fflate',
      'idb',
      'mediabunny',
      'meshoptimizer/clusterizer',
      'meshoptimizer/decoder',
      'meshoptimizer/encoder',
      'meshoptimizer/simplifier',
      'three',
      'three/tsl',
      'three/webgpu',
      'wgpu-matrix',
    ],
  },
  // The KTX2 transcoder is one chunk of 1,500 kB, which only a model with such a picture fetches.
  build: {
    outDir: 'site',
    chunkSizeWarningLimit: 1600,
    target,
    rolldownOptions: { ...rolldownOptions, input: pages },
  },
});
