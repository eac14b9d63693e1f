import { RigstageError } from '../../rig/error.ts';

/** The number that WGSL's `@binding` gave a resource survives in the name that it has in GLSL. */
function bindingIn(name: string): number | undefined {
  const match = name.match(/^_group_0_binding_(\d+)_/);
  return match ? Number(match[1]) : undefined;
}

/** Starts compiling, and does not wait. `features` is the value of the shader's override. */
export function compileProgram(
  gl: WebGL2RenderingContext,
  shader: Pick<GlslShader, 'stages'>,
  fragment: string,
  features = 0,
): WebGLProgram {
  const program = gl.createProgram();
  for (const [type, entryPoint] of [
    [gl.VERTEX_SHADER, 'vertex'],
    [gl.FRAGMENT_SHADER, fragment],
  ] as const) {
    const stage = gl.createShader(type) as WebGLShader;
    gl.shaderSource(stage, `#version 300 es\n#define FEATURES ${features}u\n${shader.stages[entryPoint]}`);
    gl.compileShader(stage);
    gl.attachShader(program, stage);
    // It lasts until the program is deleted.
    gl.deleteShader(stage);
  }
  gl.linkProgram(program);
  return program;
}

/** Waits for the compiler, then points each texture and uniform block at the unit with its binding's number. */
export function finishProgram(gl: WebGL2RenderingContext, program: WebGLProgram): WebGLProgram {
  if (gl.isContextLost()) return program;
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) {
    const logs = gl.getAttachedShaders(program)?.map((stage) => gl.getShaderInfoLog(stage));
    throw new RigstageError(
      'gpu',
      `WebGL2 could not compile a shader: ${gl.getProgramInfoLog(program)} ${logs?.join(' ')}`,
    );
  }
  gl.useProgram(program);
  const uniforms = Array.from(
    { length: gl.getProgramParameter(program, gl.ACTIVE_UNIFORMS) },
    (_, index) => index,
  );
  const blocks: number[] = gl.getActiveUniforms(program, uniforms, gl.UNIFORM_BLOCK_INDEX);
  for (const uniform of uniforms) {
    const name = gl.getActiveUniform(program, uniform)?.name ?? '';
    const binding = bindingIn(name);
    if (binding === undefined) continue;
    if (blocks[uniform] >= 0) gl.uniformBlockBinding(program, blocks[uniform], binding);
    else gl.uniform1i(gl.getUniformLocation(program, name), binding);
  }
  return program;
}

/** Sets the state for a pass that computes into a texture. */
export function writeWholeTexels(gl: WebGL2RenderingContext, width: number, height: number): void {
  gl.viewport(0, 0, width, height);
  for (const state of [gl.CULL_FACE, gl.BLEND, gl.SCISSOR_TEST, gl.RASTERIZER_DISCARD]) gl.disable(state);
  gl.colorMask(true, true, true, true);
}
