import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { build, type InlineConfig, minifySync, type Rolldown } from 'vite';

/** A worker's files by name: its script first, then one for each module that it loads with `import()`, numbered from 0. */
export type WorkerFiles = Map<string, string>;

/** What an `import()` has become in CommonJS. */
const LAZY_IMPORT = /Promise\.resolve\(\)(?=\.then\(\(\) =>[^"]*\brequire\("\.\/([^"]+)"\))/g;
/** Lazy in the source, but wanted by nearly every page. In the script, it saves a round trip. */
const BROUGHT_ALONG = 'read-model.js';
const LINKER = join(import.meta.dirname, 'link-chunks.js');

function minified(name: string, code: string, { build }: InlineConfig): string {
  const compress = { target: build?.target || undefined };
  const { code: result, errors } = minifySync(name, code, { module: true, compress });
  if (errors.length > 0) throw new Error(`${name} could not be minified: ${errors[0].message}`);
  return result;
}

/** Builds the worker whose source is at `path` into files that import nothing by name. */
export async function buildWorker(path: string, name: string, config: InlineConfig): Promise<WorkerFiles> {
  const [{ output }] = (await build({
    ...config,
    configFile: false,
    build: {
      ...config.build,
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
  const eager = withImports(`${name}.js`, BROUGHT_ALONG);
  const targets = [...new Set([...chunks.values()].flatMap((chunk) => chunk.dynamicImports))].filter(
    (file) => !eager.includes(file),
  );
  /** One file holds all that a target needs and its importers may lack. Small chunks compress far worse apart. */
  const contentsOf = (target: string): string[] => {
    const importers = [...chunks.values()].filter((chunk) => chunk.dynamicImports.includes(target));
    const isLoaded = (file: string): boolean =>
      importers.every(({ fileName }) => withImports(fileName, ...eager).includes(file));
    return withImports(target).filter((file) => !isLoaded(file));
  };
  // A target has the number of its file.
  const numbered = [...new Set([...targets, ...chunks.keys()])];
  const factory = (file: string): string => {
    const code = (chunks.get(file)?.code ?? '')
      .replaceAll(LAZY_IMPORT, (_, wanted) => `require.load(${numbered.indexOf(wanted)})`)
      .replaceAll(/\brequire\("\.\/([^"]+)"\)/g, (_, wanted) => `require(${numbered.indexOf(wanted)})`);
    return `${numbered.indexOf(file)}: (require, exports, module) => {\n${code}\n}`;
  };
  const script = `${readFileSync(LINKER, 'utf8').replace('export ', '')}
    linkChunks(${numbered.indexOf(eager[0])}, { ${eager.map(factory)} });`;
  // The hint is for Vite's dev server, which reads every script that it serves.
  const files = new Map([
    [`${name}.js`, minified(name, script, config).replace('import(', '$&/* @vite-ignore */')],
  ]);
  for (const file of targets)
    files.set(file, minified(file, `export default { ${contentsOf(file).map(factory)} }`, config));
  return files;
}
