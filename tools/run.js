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
// The server has set it to development, and the programs build pages as they are published.
process.env.NODE_ENV = 'production';
try {
  await createServerModuleRunner(server.environments.ssr, { hmr: false }).import(resolve(program));
} finally {
  await server.close();
}
