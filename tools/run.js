// Runs a TypeScript program under Node 20, which cannot: `node tools/run.js PROGRAM [ARGUMENTS]`.
import { resolve } from 'node:path';
import { createServer, createServerModuleRunner } from 'vite';

const [program] = process.argv.splice(2, 1);
const server = await createServer({
  cacheDir: 'node_modules/.vite-run',
  plugins: [
    {
      name: 'rigstage-no-prebundling',
      // Only a browser needs it, and a plain option would be merged with the config's list.
      config(config) {
        config.optimizeDeps = { noDiscovery: true };
      },
    },
  ],
  server: { middlewareMode: true, ws: false, watch: null },
});
try {
  await createServerModuleRunner(server.environments.ssr, { hmr: false }).import(resolve(program));
} finally {
  await server.close();
}
