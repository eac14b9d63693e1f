// The translator writes invalid GLSL for some WGSL without complaint, so only a compiler can tell.
import { afterAll, expect, test } from 'vitest';
import cast from '../../shaders/render/cast.wgsl?full&webgl2';
import shader from '../../shaders/render/draw.wgsl?full&webgl2';
import physical from '../../shaders/render/draw.wgsl?ibl&webgl2';
import floor from '../../shaders/render/floor.wgsl?full&webgl2';
import { ANY_TEXTURE, Feature } from '../../src/engine/pack/features.ts';
import { compileProgram, finishProgram } from '../../src/engine/webgl2/programs.ts';

const gl = new OffscreenCanvas(1, 1).getContext('webgl2');
const all = Object.values(Feature).reduce((a, b) => a | b);
afterAll(() => gl.getExtension('WEBGL_lose_context').loseContext());

function expectCompiles(source, features) {
  const program = finishProgram(gl, compileProgram(gl, source, 'fragment', features));
  expect([gl.getProgramParameter(program, gl.LINK_STATUS), gl.getError()]).toEqual([true, gl.NO_ERROR]);
}

test.each(Object.entries({ none: 0, ...Feature, all, 'all but UNLIT': all - Feature.UNLIT }))(
  'the GLSL for drawing compiles with %s',
  (_, features) => expectCompiles(shader, features),
);

test('the GLSL for drawing compiles with every map, under Phong and under PBR', () => {
  for (const source of [shader, physical]) expectCompiles(source, (all - Feature.UNLIT) | ANY_TEXTURE);
});

test.each([0, all])('the GLSL for casting and for the floor compiles with features %i', (features) => {
  for (const source of [cast, floor]) expectCompiles(source, features);
});
