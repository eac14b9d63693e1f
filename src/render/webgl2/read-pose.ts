import type { FrameData } from '../../engine/frame-data.ts';
import type { CrowdEntry } from '../../engine/scene/crowd-table.ts';
import { TEXELS_ACROSS } from '../../engine/webgl2/data-texture.ts';
import { LAYERS } from '../../engine/webgl2/transform-texture.ts';
import { RigstageError } from '../../rig/error.ts';
import type { WebGl2Backend } from './webgl2-backend.ts';

/** The first `entries` transforms of the bound `TransformTexture`, as three rows of four each. It waits for the GPU. */
function readTransforms(gl: WebGL2RenderingContext, entries: number): Float32Array {
  const [width, height] = [Math.min(entries, TEXELS_ACROSS), Math.ceil(entries / TEXELS_ACROSS)];
  const texels = new Uint32Array(4 * width * height);
  const words = new Uint32Array(12 * entries);
  for (const layer of LAYERS) {
    gl.readBuffer(gl.COLOR_ATTACHMENT0 + layer);
    gl.readPixels(0, 0, width, height, gl.RGBA_INTEGER, gl.UNSIGNED_INT, texels);
    for (let entry = 0; entry < entries; entry++)
      words.set(texels.subarray(4 * entry, 4 * entry + 4), 12 * entry + 4 * layer);
  }
  return new Float32Array(words.buffer);
}

export async function readPose(
  backend: WebGl2Backend,
  data: FrameData,
  troupe: CrowdEntry,
  member: number,
): Promise<Float32Array> {
  const { painter } = backend;
  const { jointStride, firstBindEntry } = troupe.crowd.model.motion;
  painter.poseOne(data, backend.roster.singleOut(troupe, member), jointStride);
  const rows = readTransforms(painter.gl, jointStride);
  if (painter.gl.isContextLost())
    throw new RigstageError('gpu', 'The GPU was lost while a pose was being read. Try again.');
  backend.reportErrors();
  return rows.subarray(12 * firstBindEntry);
}
