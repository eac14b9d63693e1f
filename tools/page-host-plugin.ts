import { build, type InlineConfig, type Plugin, type Rolldown } from 'vite';

const STAND_IN = '__PAGE_HOST__';

/**
 * Builds the host that runs on the page's thread apart from the library. Built together, what both use would go into
 * shared chunks, which a user's bundler cannot trim, and every page would load 7 kB more.
 */
export function separatePageHost(config: () => InlineConfig): Plugin {
  return {
    name: 'rigstage-separate-page-host',
    enforce: 'pre',
    resolveId: {
      filter: { id: /\/page-thread\.ts$/ },
      async handler(source: string, importer?: string): Promise<Rolldown.PartialResolvedId> {
        const entry = (await this.resolve(source, importer))?.id ?? source;
        const own = config();
        const [{ output }] = (await build({
          ...own,
          configFile: false,
          build: {
            ...own.build,
            write: false,
            lib: { entry, formats: ['es'], fileName: () => '[name]-[hash].js' },
          },
        })) as Rolldown.RolldownOutput[];
        for (const file of output)
          if (file.type === 'chunk')
            this.emitFile({ type: 'asset', fileName: `page-host/${file.fileName}`, source: file.code });
        return { id: `${STAND_IN}/${output[0].fileName}`, external: true };
      },
    },
    // The bundler would take a relative path as relative to the source.
    generateBundle(_, bundle): void {
      for (const file of Object.values(bundle))
        if (file.type === 'chunk') file.code = file.code.replaceAll(STAND_IN, './page-host');
    },
  };
}
