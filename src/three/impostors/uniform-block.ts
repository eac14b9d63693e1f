/** Runs a draw with a buffer as the first uniform block, which is where a block is that three.js does not know of. */
export function withUniformBlock(gl: WebGL2RenderingContext, buffer: WebGLBuffer, draw: () => void): void {
  const [block, generic] = [
    gl.getIndexedParameter(gl.UNIFORM_BUFFER_BINDING, 0),
    gl.getParameter(gl.UNIFORM_BUFFER_BINDING),
  ];
  gl.bindBufferBase(gl.UNIFORM_BUFFER, 0, buffer);
  draw();
  gl.bindBufferBase(gl.UNIFORM_BUFFER, 0, block);
  gl.bindBuffer(gl.UNIFORM_BUFFER, generic);
}
