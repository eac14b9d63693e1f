// Runs a TypeScript program under Node 20, which cannot: `node tools/run.js PROGRAM [ARGUMENTS]`.
import { resolve } from 'node:path';
import { createServer, createServerModuleRunner } from 'vite';

const [program] = process.argv.splice(2, 1);
const server = await createServer({
  cacheDir: 'node_modules/.vite-run',
  optimizeDeps: { noDiscovery: true },
  server: { middlewareMode: true, ws: false, watch: null },
});
try {
  await createServerModuleRunner(server.environments.ssr, { hmr: false }).import(resolve(program));
} finally {
  await server.close();
}
