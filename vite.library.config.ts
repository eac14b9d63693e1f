import { defineConfig, type Plugin } from 'vite';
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
  three: 'three/index',
};
const entries = Object.entries({ ...modules, cli: 'cli/main' });
const shared = { publicDir: false, logLevel: 'warn' } as const;
// Vite leaves a library's whitespace in, but a page with no build step fetches these files as they are.
const minified = { ...rolldownOptions, output: { ...rolldownOptions.output, minify: true } };

/**
 * Lets a user's bundler leave out the chunks that a page does not call. In the package's own manifest, the field
 * would hold for the source too, and the site would lose its styles.
 */
const sideEffects: Plugin = {
  name: 'rigstage-side-effects',
  generateBundle(): void {
    const source = JSON.stringify({ type: 'module', sideEffects: ['./element.js'] });
    this.emitFile({ type: 'asset', fileName: 'package.json', source });
  },
};

// Everything but three.js is bundled: a worker sees no import map, so it cannot resolve a package's name.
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
    sideEffects,
    declarations(Object.values(modules)),
  ],
  build: {
    outDir: 'dist',
    target,
    rolldownOptions: { ...minified, external: [...minified.external, /^three(\/|$)/] },
    lib: {
      formats: ['es'],
      entry: Object.fromEntries(entries.map(([name, module]) => [name, `src/${module}.ts`])),
    },
  },
});
