import type { Steps } from './pacer.ts';
import type { PassTarget } from './pass-target.ts';

/** How many triangles are marked in each block: the last word of its tree's root. */
export function* readTotals(
  gl: WebGL2RenderingContext,
  trees: PassTarget,
  blocks: number,
): Steps<Uint32Array> {
  const roots = new Uint32Array(4 * blocks);
  const buffer = gl.createBuffer();
  gl.bindBuffer(gl.PIXEL_PACK_BUFFER, buffer);
  gl.bufferData(gl.PIXEL_PACK_BUFFER, roots.byteLength, gl.STREAM_READ);
  trees.bind();
  gl.readPixels(0, 0, 1, blocks, gl.RGBA_INTEGER, gl.UNSIGNED_INT, 0);
  gl.bindBuffer(gl.PIXEL_PACK_BUFFER, null);
  if (yield) {
    gl.bindBuffer(gl.COPY_READ_BUFFER, buffer);
    gl.getBufferSubData(gl.COPY_READ_BUFFER, 0, roots);
  } else {
    // Browsers warn on the console of a buffer that is read before the GPU has finished.
    trees.bind();
    gl.readPixels(0, 0, 1, blocks, gl.RGBA_INTEGER, gl.UNSIGNED_INT, roots);
  }
  gl.deleteBuffer(buffer);
  return roots.filter((_, word) => word % 4 === 3);
}
