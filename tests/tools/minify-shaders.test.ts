import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { translate } from 'naga-wasm';
import { expect, test } from 'vitest';
import { minifyGlsl } from '../../tools/minify-shaders/minify-glsl.ts';
import { minifyWgsl, shortNames } from '../../tools/minify-shaders/minify-wgsl.ts';
import { linkShader } from '../../tools/shader-plugin.ts';

const SHADERS = join(import.meta.dirname, '../../shaders');
const paths = readdirSync(SHADERS, { recursive: true }).filter((path) => path.endsWith('.wgsl'));
const textOf = (path) => readFileSync(join(SHADERS, path), 'utf8');
const programs = paths.filter(
  (path) => /@(vertex|fragment|compute)/.test(textOf(path)) && !path.startsWith('webgl2'),
);

test.each(programs)('%s compiles to the same SPIR-V once minified', async (path) => {
  const code = await linkShader(join(SHADERS, path), false);
  const minified = minifyWgsl(code, shortNames(paths.map(textOf)));
  // naga refuses overrides.
  const compile = (source) =>
    translate({
      from: 'wgsl',
      to: 'spirv',
      source: source.replaceAll(/\boverride (\w+): ?(\w+)[^;]*/g, 'const $1 = $2(16)'),
    });
  expect(compile(minified)).toEqual(compile(code));
  expect(minified.length).toBeLessThan(0.8 * code.length);
});

test('names that are also built in stay, and so do spaces between operators', () => {
  const code = `override scale: f32; struct Out { @builtin(position) position: vec4f }
    @vertex fn main() -> Out { let step = step(1.0, 2.0); let other = step - -scale; return Out(vec4f(other)); }`;
  expect(minifyWgsl(code, shortNames([code]))).toMatch(
    /^override scale:f32;struct (\w)\{@builtin\(position\)position:vec4f\}@vertex fn main\(\)->\1\{let step=step\(1\.,2\.\);let (\w)=step- -scale;return \1\(vec4f\(\2\)\);\}$/,
  );
  expect(minifyGlsl('#extension A : require\nint a = b + +c; // note\n', new Map())).toBe(
    '\n#extension A : require\nint a=b+ +c;',
  );
});

test("a GLSL function's locals are renamed, and not its members or globals", () => {
  const code =
    'uniform S given;\nfloat f(S start, float _e1[2]) {\n    float end = start.end + given.start;\nif (true) {\n}\nreturn end;\n}\n';
  expect(minifyGlsl(code, new Map())).toBe(
    'uniform S given;float A(S a,float b[2]){float c=a.end+given.start;if(true){}return c;}',
  );
});

test("a GLSL struct's members are renamed from the table, and swizzles are not", () => {
  const code = 'struct S {\nvec3 color[2];\nfloat x;\n};\nconst float color = s.color[0].x;';
  const table = new Map(Object.entries({ color: 'C', x: 'X' }));
  expect(minifyGlsl(code, table)).toBe('struct S{vec3 C[2];float x;};const float color=s.C[0].x;');
});
