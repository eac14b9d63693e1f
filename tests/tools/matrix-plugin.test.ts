import { fileURLToPath } from 'node:url';
import { build } from 'vite';
import { expect, test } from 'vitest';
import * as original from 'wgpu-matrix';
import { shakeableMatrices } from '../../tools/matrix-plugin.ts';

async function bundle(source) {
  const entry = fileURLToPath(new URL('entry.js', import.meta.url));
  const given = {
    name: 'given',
    resolveId: (id) => (id === entry ? id : null),
    load: (id) => (id === entry ? source : null),
  };
  const options = {
    write: false,
    lib: { entry, formats: ['es'] },
    rolldownOptions: { output: { minify: true } },
  };
  const [{ output }] = await build({
    configFile: false,
    logLevel: 'warn',
    plugins: [given, shakeableMatrices()],
    build: options,
  });
  return output[0].code;
}

test('every family keeps its functions, its type of array and its results', async () => {
  const built = await import(
    `data:text/javascript,${encodeURIComponent(await bundle("export * from 'wgpu-matrix'"))}`
  );
  for (const [name, family] of Object.entries(original)) {
    expect(Object.keys(built[name]).sort(), name).toEqual(Object.keys(family).sort());
    if (name !== 'utils') expect([...built[name].create()], name).toEqual([...family.create()]);
  }
  const given = (length, seed) => Array.from({ length }, (_, i) => Math.sin(seed + i * i));
  for (const [name, family] of Object.entries(original).filter(([name]) => name !== 'utils'))
    for (const call of Object.keys(family).filter((call) => call !== 'random')) {
      const outcome = (library) => {
        try {
          return String(library[name][call](given(16, 1), given(16, 2), given(16, 3)));
        } catch (error) {
          return error.name;
        }
      };
      expect(outcome(built), `${name}.${call}`).toBe(outcome(original));
    }
  expect(built.mat4d.identity()).toBeInstanceOf(Float64Array);
});

test('a script gets only the functions that it calls', async () => {
  const code = await bundle("import { mat4 } from 'wgpu-matrix'; export const one = mat4.identity();");
  expect(code.length).toBeLessThan(400);
});
