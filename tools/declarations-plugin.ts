import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, posix } from 'node:path';
import type { Plugin } from 'vite';

const ROOT = join(import.meta.dirname, '..');
const RELATIVE_IMPORT = /(from |import\()(["'])(\.[^"']*)\.ts\2/g;

/** The declarations that `entries` reach, by module: a path under src/ without its extension. */
function declare(entries: readonly string[]): Map<string, string> {
  const folder = mkdtempSync(join(tmpdir(), 'rigstage-types-'));
  try {
    const tsc = join(ROOT, 'node_modules/typescript/bin/tsc');
    const project = join(ROOT, 'tsconfig.library.json');
    execFileSync(process.execPath, [tsc, '-p', project, '--outDir', folder], { stdio: 'inherit' });
    const declarations = new Map<string, string>();
    const reached = new Set(entries);
    for (const module of reached) {
      const text = readFileSync(join(folder, `${module}.d.ts`), 'utf8');
      for (const [, , , path] of text.matchAll(RELATIVE_IMPORT)) reached.add(posix.join(module, '..', path));
      declarations.set(module, text.replaceAll(RELATIVE_IMPORT, '$1$2$3.js$2'));
    }
    return declarations;
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Adds the .d.ts files of the public modules to a build, under types/. */
export function declarations(entries: readonly string[]): Plugin {
  return {
    name: 'rigstage-declarations',
    generateBundle(): void {
      for (const [module, source] of declare(entries))
        this.emitFile({ type: 'asset', fileName: `types/${module}.d.ts`, source });
    },
  };
}
