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
  for (const name of ['mat4', 'mat4d', 'mat4n']) {
    const view = (library) => library[name].lookAt([1, 2, 3], [0, 0.1, 0], [0, 1, 0]);
    expect(view(built)).toStrictEqual(view(original));
  }
});

test('a script gets only the functions that it calls', async () => {
  const code = await bundle("import { mat4 } from 'wgpu-matrix'; export const one = mat4.identity();");
  expect(code.length).toBeLessThan(400);
});
