import { readdirSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { resolve } from 'node:path';
import { playwright } from '@vitest/browser-playwright';
import { defineConfig, mergeConfig } from 'vitest/config';
import { findLightBrowser, SOFTWARE_GPU_FLAGS } from './tools/browser.ts';
import { layouts } from './tools/layout-plugin.ts';
import { shaders } from './tools/shader-plugin.ts';
import viteConfig, { alias } from './vite.config.ts';

const corpus = process.env.RIGSTAGE_CORPUS ? resolve(process.env.RIGSTAGE_CORPUS) : undefined;
const corpusPaths = corpus ? readdirSync(corpus, { recursive: true, encoding: 'utf8' }).sort() : [];

/**
 * A software GPU draws on every core but compiles shaders on one, so after the Node tests two files run at a time:
 * one of the engine's, and one that drives a page.
 */
const drawing = {
  fileParallelism: false,
  sequence: { groupOrder: 1 },
  testTimeout: 120_000,
  hookTimeout: 180_000,
  tags: [{ name: 'slow' }],
};

const onBuiltSite = (name: string) => ({
  test: {
    ...drawing,
    name,
    globalSetup: 'tests/pages/serve-site.ts',
    include: [`tests/${name}/**/*.test.ts`],
  },
});

const engine = mergeConfig(viteConfig, {
  base: '/',
  publicDir: corpus ?? false,
  // Meeting a dependency that its scan missed, Vite would reload the page in the middle of a test.
  optimizeDeps: {
    include: [
      'three',
      'three/tsl',
      'three/webgpu',
      'three/addons/loaders/GLTFLoader.js',
      'three/addons/loaders/HDRLoader.js',
      'three/addons/utils/SkeletonUtils.js',
    ],
  },
  test: {
    ...drawing,
    name: 'engine',
    // Files share a page, so that they can share stages.
    isolate: false,
    restoreMocks: true,
    include: ['tests/engine/**/*.test.ts'],
    provide: { corpusPaths: corpusPaths.map((path) => path.replaceAll('\\', '/')) },
    browser: {
      enabled: true,
      headless: true,
      screenshotFailures: false,
      provider: playwright({
        launchOptions: { executablePath: await findLightBrowser(), args: SOFTWARE_GPU_FLAGS },
      }),
      instances: [{ browser: 'chromium' }],
    },
  },
});

export default defineConfig({
  test: {
    projects: [
      {
        resolve: { alias },
        plugins: [layouts(), shaders()],
        test: {
          name: 'node',
          // Vitest would leave one core idle.
          maxWorkers: availableParallelism(),
          testTimeout: 60_000,
          include: ['tests/**/*.test.ts'],
          exclude: ['tests/{engine,pages,firefox,webkit}/**'],
        },
      },
      engine,
      onBuiltSite('pages'),
      onBuiltSite('firefox'),
      onBuiltSite('webkit'),
    ],
  },
});
