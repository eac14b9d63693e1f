// The translator writes invalid GLSL for some WGSL without complaint, so only a compiler can tell.
import { afterAll, expect, test } from 'vitest';
import shader from '../../shaders/draw.wgsl?webgl2';
import { Feature } from '../../src/worker/pack/features.ts';
import { compileProgram, finishProgram } from '../../src/worker/webgl2/programs.ts';

const gl = new OffscreenCanvas(1, 1).getContext('webgl2');
const all = Object.values(Feature).reduce((a, b) => a | b);
afterAll(() => gl.getExtension('WEBGL_lose_context').loseContext());

test.each(Object.entries({ none: 0, ...Feature, all, 'all but UNLIT': all - Feature.UNLIT }))(
  'the GLSL for drawing compiles with %s',
  (_, features) => {
    const program = finishProgram(gl, compileProgram(gl, shader, 'fragment', features));
    expect([gl.getProgramParameter(program, gl.LINK_STATUS), gl.getError()]).toEqual([true, gl.NO_ERROR]);
  },
);
