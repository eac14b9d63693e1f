import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { build, type InlineConfig, minifySync, type Rolldown } from 'vite';

/** A worker's files by name: its script first, then the chunks that it fetches when it needs them, numbered from 0. */
export type WorkerFiles = Map<string, string>;

/** What an `import()` has become in CommonJS. */
const LAZY_IMPORT = /Promise\.resolve\(\)(?=\.then\(\(\) =>[^"]*\brequire\("\.\/([^"]+)"\))/g;
/** Lazy in the source, but wanted by nearly every page. In the script, they save it a round trip. */
const BROUGHT_ALONG =
  /^(read-model|container|material|picture-format|vertex-layout|chunks|wgpu-matrix.*)\.js$/;
const LINKER = join(import.meta.dirname, 'link-chunks.js');

function minified(name: string, code: string): string {
  const { code: result, errors } = minifySync(name, code, { module: true });
  if (errors.length > 0) throw new Error(`${name} could not be minified: ${errors[0].message}`);
  return result;
}

/** Builds the worker whose source is at `path` into files that import nothing by name. */
export async function buildWorker(path: string, name: string, config: InlineConfig): Promise<WorkerFiles> {
  const [{ output }] = (await build({
    ...config,
    configFile: false,
    build: {
      write: false,
      minify: false,
      lib: { entry: path, formats: ['cjs'] },
      rolldownOptions: {
        ...config.build?.rolldownOptions,
        platform: 'browser',
        preserveEntrySignatures: 'allow-extension',
        output: {
          ...config.build?.rolldownOptions?.output,
          entryFileNames: `${name}.js`,
          chunkFileNames: '[name].js',
          minifyInternalExports: true,
        },
      },
    },
  })) as Rolldown.RolldownOutput[];
  const chunks = new Map(output.flatMap((file) => (file.type === 'chunk' ? [[file.fileName, file]] : [])));
  const withImports = (...firsts: string[]): string[] => {
    const reached = new Set(firsts);
    for (const file of reached) for (const other of chunks.get(file)?.imports ?? []) reached.add(other);
    return [...reached].filter((file) => chunks.has(file));
  };
  const starts = [`${name}.js`, ...[...chunks.keys()].filter((file) => BROUGHT_ALONG.test(file))];
  const eager = withImports(...starts);
  const lazy = (files: string[]): string[] => files.filter((file) => !eager.includes(file));
  const fetched = lazy([...chunks.keys()]);
  const numberOf = (file: string): number => [...fetched, ...eager].indexOf(file);
  const factory = (file: string): string => {
    const code = (chunks.get(file)?.code ?? '')
      .replaceAll(LAZY_IMPORT, (_, wanted) => `require.load([${lazy(withImports(wanted)).map(numberOf)}])`)
      .replaceAll(/\brequire\("\.\/([^"]+)"\)/g, (_, wanted) => `require(${numberOf(wanted)})`);
    return `(require, exports, module) => {\n${code}\n}`;
  };
  const script = `${readFileSync(LINKER, 'utf8').replace('export ', '')}
    linkChunks(${numberOf(eager[0])}, { ${eager.map((file) => `${numberOf(file)}: ${factory(file)}`)} });`;
  // The hint is for Vite's dev server, which reads every script that it serves.
  const files = new Map([[`${name}.js`, minified(name, script).replace('import(', '$&/* @vite-ignore */')]]);
  for (const file of fetched) files.set(file, minified(file, `export default ${factory(file)}`));
  return files;
}
