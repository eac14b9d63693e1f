import { defineConfig } from 'vite';
import { declarations } from './tools/declarations-plugin.ts';
import { notices } from './tools/notices-plugin.ts';
import { separatePageHost } from './tools/page-host-plugin.ts';
import { publishedWorkers } from './tools/published-workers/plugin.ts';
import { rolldownOptions, sourcePlugins, target } from './vite.config.ts';

const { collect, write } = notices();
const modules = {
  index: 'index',
  figures: 'figures/index',
  formats: 'formats/index',
  element: 'element/index',
};
const entries = Object.entries({ ...modules, cli: 'cli/main' });
const shared = { publicDir: false, logLevel: 'warn' } as const;
// Vite leaves a library's whitespace in, but a page with no build step fetches these files as they are.
const minified = { ...rolldownOptions, output: { ...rolldownOptions.output, minify: true } };

// Everything is bundled: a worker sees no import map, so it cannot resolve a package's name.
export default defineConfig({
  ...shared,
  plugins: [
    sourcePlugins(),
    collect,
    write,
    publishedWorkers(() => ({
      ...shared,
      plugins: [sourcePlugins(), collect],
      build: { target, rolldownOptions },
    })),
    separatePageHost(() => ({
      ...shared,
      plugins: [sourcePlugins(), collect],
      build: { target, rolldownOptions: minified },
    })),
    declarations(Object.values(modules)),
  ],
  build: {
    outDir: 'dist',
    target,
    rolldownOptions: minified,
    lib: {
      formats: ['es'],
      entry: Object.fromEntries(entries.map(([name, module]) => [name, `src/${module}.ts`])),
    },
  },
});
