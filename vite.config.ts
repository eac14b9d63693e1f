import { defineConfig } from 'vite';
import { shaders } from './tools/shader-plugin.ts';

export default defineConfig({
  base: './',
  plugins: [shaders()],
  worker: { format: 'es', plugins: () => [shaders()] },
  // Only the workers import these, which Vite's scan misses: it would reload the page on meeting them.
  optimizeDeps: { include: ['@gltf-transform/core', '@gltf-transform/extensions', 'comlink', 'wgpu-matrix'] },
  build: { outDir: 'site' },
});
