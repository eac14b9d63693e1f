import { readFile } from 'node:fs/promises';
import type { Plugin } from 'vite';
import { WgslReflect } from 'wgsl_reflect/wgsl_reflect.module.js';

/**
 * Builds `name.wgsl?layout`: the size of each struct in the file, and where its fields start. So a layout is stated
 * only in WGSL. A struct that holds one from another file cannot be measured, and is left out.
 */
export function layouts(): Plugin {
  return {
    name: 'rigstage-layouts',
    async load(id: string): Promise<string | undefined> {
      const [, path] = id.match(/^(.*\.wgsl)\?(?:import&)?layout\b/) ?? [];
      if (!path) return;
      this.addWatchFile(path);
      // The reflector knows WGSL, but not WESL's imports and conditions.
      const declarations = (await readFile(path, 'utf8')).match(/^struct .*?^}/gms) ?? [];
      const whole = new WgslReflect(declarations.join('\n').replaceAll(/@if\(.*?\)/g, '')).structs.filter(
        ({ members }) => members.every(({ size }) => size > 0),
      );
      const structs = whole.map(({ name, size, members }) => [
        name,
        {
          words: size / 4,
          offsets: Object.fromEntries(members.map(({ name, offset }) => [name, offset / 4])),
        },
      ]);
      return `export default ${JSON.stringify(Object.fromEntries(structs))};`;
    },
  };
}
