import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    projects: [{ test: { name: 'node', include: ['tests/{rig,formats,figures,bench}/**/*.test.ts'] } }],
  },
});
