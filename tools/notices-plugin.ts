import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Plugin } from 'vite';

const PACKAGE_FOLDER = /^.*\/node_modules\/(@[^/]+\/)?[^/]+/;
/** Starts the id of a virtual module that holds the code of the file whose path follows. */
export const MADE_FROM = '\0made-from:';

/** For packages, such as Draco, that name this licence but ship without it. */
function apacheTerms(): string {
  const text = readFileSync(join(import.meta.dirname, '../node_modules/comlink/LICENSE'), 'utf8');
  return text.slice(0, text.indexOf('APPENDIX')).trim();
}

function noticeOf(folder: string): string {
  const { name, version, license, repository } = JSON.parse(
    readFileSync(join(folder, 'package.json'), 'utf8'),
  );
  const texts = readdirSync(folder)
    .filter((file) => /^(licen[cs]e|notice|copying)/i.test(file))
    .map((file) => readFileSync(join(folder, file), 'utf8').trim());
  // All that is bundled of this package is Basis Universal's transcoder, which has a licence of its own.
  if (name === '@loaders.gl/textures')
    for (const file of ['BASIS-NOTICE', 'BASIS-LICENSE'])
      texts.push(readFileSync(join(folder, 'dist/libs', file), 'utf8').trim());
  if (texts.length === 0 && license === 'Apache-2.0') texts.push(apacheTerms());
  // The MPL asks that whoever gets the code be told where its source is.
  const source = repository ? [`Source: ${repository.url ?? repository}`] : [];
  return [`## ${name} ${version} (${license})`, ...source, ...texts].join('\n\n');
}

/**
 * Writes the licences of bundled packages to THIRD-PARTY-NOTICES.md. Vite's own `build.license` misses what only
 * a worker imports, so give `collect` to every build, those of workers too, and `write` to the main one.
 */
export function notices(): Record<'collect' | 'write', Plugin> {
  const folders = new Set<string>();
  return {
    collect: {
      name: 'rigstage-collect-notices',
      renderChunk(_, { moduleIds }): void {
        for (const id of moduleIds.map((id) => id.replace(MADE_FROM, ''))) {
          const folder = id.replaceAll('\\', '/').match(PACKAGE_FOLDER)?.[0];
          if (folder && !id.startsWith('\0')) folders.add(folder);
        }
      },
    },
    write: {
      name: 'rigstage-write-notices',
      generateBundle(): void {
        const source = `# Bundled packages\n\n${[...folders].sort().map(noticeOf).join('\n\n')}\n`;
        this.emitFile({ type: 'asset', fileName: 'THIRD-PARTY-NOTICES.md', source });
      },
    },
  };
}
