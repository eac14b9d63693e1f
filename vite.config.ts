import { defineConfig } from 'vite';
import { notices } from './tools/notices-plugin.ts';
import { shaders } from './tools/shader-plugin.ts';

const { collect, write } = notices();

export const rolldownOptions = {
  // glTF-Transform imports these for its Node reader, which is shaken out. Vite would warn on meeting them.
  external: [/^node:/],
  // Linking the shaders is most of the build, and a slow machine would be warned of that.
  checks: { bundlerTimings: false },
};

export default defineConfig({
  base: './',
  plugins: [shaders(), collect, write],
  worker: { format: 'es', plugins: () => [shaders(), collect], rolldownOptions },
  // Only the workers import these, which Vite's scan misses: it would reload the page on meeting them.
  optimizeDeps: {
    include: [
      '@gltf-transform/core',
      '@gltf-transform/extensions',
      'comlink',
      'meshoptimizer/encoder',
      'meshoptimizer/simplifier',
      'wgpu-matrix',
    ],
  },
  build: { outDir: 'site', rolldownOptions },
});
