import { defineConfig } from 'vite';
import { declarations } from './tools/declarations-plugin.ts';
import { workerEntries } from './tools/worker-entry-plugin.ts';
import site, { rolldownOptions } from './vite.config.ts';

// Everything is bundled: a worker sees no import map, so it cannot resolve a package's name.
export default defineConfig({
  plugins: [site.plugins, workerEntries(), declarations(['index', 'figures/index'])],
  publicDir: false,
  logLevel: 'warn',
  build: {
    outDir: 'dist',
    minify: false,
    rolldownOptions,
    lib: {
      formats: ['es'],
      entry: {
        index: 'src/index.ts',
        figures: 'src/figures/index.ts',
        'render-worker': 'src/worker/render-worker.ts',
        'loader-worker': 'src/worker/loader-worker.ts',
      },
    },
  },
});
