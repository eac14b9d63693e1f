// KTX2 pictures for either back end. All of this is fetched for the first model that has one.
import type { GpuEngine } from '../../engine/gpu-engine.ts';
import type { PackedModel } from '../../engine/pack/packed-model.ts';
import type { WebGl2Engine } from '../../engine/webgl2/webgl2-engine.ts';
import type { Resources } from '../../engine/webgpu/resources.ts';
import type { WebGpuEngine } from '../../engine/webgpu/webgpu-engine.ts';
import { ktx2Error, readKtx2Header } from '../../rig/ktx2-header.ts';
import type { Picture } from '../../rig/material.ts';
import { memoize, once } from '../../rig/memoize.ts';
import type { CompressedPicture, ReadyPicture } from '../slot-textures.ts';
import { startTranscoder, type TextureSupport, type Transcoded, transcode } from './transcode.ts';

/** Of one model's KTX2 pictures: 32 of 4,096 a side. A file of a few bytes can state any size. */
const MOST_PIXELS = 2 ** 29;

/** For each GPU, so that an edit of a model does not transcode its pictures again. */
const knownTo = memoize((_: GpuEngine) => new WeakMap<Picture, CompressedPicture>());

function supportOf(engine: GpuEngine): TextureSupport {
  const { gl } = engine as Partial<WebGl2Engine>;
  if (!gl) {
    const { device } = engine as WebGpuEngine;
    const maxSize = device.limits.maxTextureDimension2D;
    return { maxSize, has: ({ webgpu }) => device.features.has(webgpu.feature ?? '') };
  }
  // Asking for an extension also switches it on. A lost context answers null.
  const maxSize = gl.getParameter(gl.MAX_TEXTURE_SIZE) ?? Infinity;
  return { maxSize, has: ({ webgl2 }) => Boolean(gl.getExtension(webgl2.extension ?? '')) };
}

function toWebGpu({ format, levels }: Transcoded, owner: Resources, isColor: boolean): GPUTextureView {
  const { blockSide, blockBytes, webgpu } = format;
  const texture = owner.texture('picture', {
    size: [levels[0].width, levels[0].height],
    format: isColor ? (`${webgpu.name}-srgb` as GPUTextureFormat) : webgpu.name,
    mipLevelCount: levels.length,
    usage: GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST,
  });
  levels.forEach(({ width, height, bytes }, mipLevel) => {
    const [across, down] = [width, height].map((side) => Math.ceil(side / blockSide));
    const layout = { bytesPerRow: across * blockBytes };
    owner.device.queue.writeTexture({ texture, mipLevel }, bytes, layout, [
      across * blockSide,
      down * blockSide,
    ]);
  });
  return texture.createView();
}

function toWebGl2({ format, levels }: Transcoded, gl: WebGL2RenderingContext, isColor: boolean): void {
  const internal = format.webgl2[isColor ? 'srgb' : 'linear'];
  gl.texStorage2D(gl.TEXTURE_2D, levels.length, internal, levels[0].width, levels[0].height);
  levels.forEach(({ width, height, bytes }, level) => {
    if (format.blockSide > 1)
      gl.compressedTexSubImage2D(gl.TEXTURE_2D, level, 0, 0, width, height, internal, bytes);
    else gl.texSubImage2D(gl.TEXTURE_2D, level, 0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
  });
}

/** A model's pictures, with those in KTX2 transcoded for the engine's GPU. It rejects, by name, one that is damaged. */
export async function transcodePictures(
  { pictures }: PackedModel,
  engine: GpuEngine,
): Promise<ReadyPicture[]> {
  let pixels = 0;
  for (const picture of pictures) {
    if (picture.close) continue;
    const { width, height } = readKtx2Header(picture);
    pixels += width * height;
    if (pixels > MOST_PIXELS)
      throw ktx2Error(
        picture,
        'unsupported',
        `takes its model past ${MOST_PIXELS.toLocaleString('en')} pixels`,
      );
  }
  const known = knownTo(engine);
  const transcoder = once(startTranscoder);
  const compress = async (picture: Picture): Promise<CompressedPicture> => {
    const transcoded = await transcode(await transcoder(), picture, supportOf(engine));
    const compressed: CompressedPicture = {
      toWebGpu: (owner, isColor) => toWebGpu(transcoded, owner, isColor),
      toWebGl2: (gl, isColor) => toWebGl2(transcoded, gl, isColor),
    };
    known.set(picture, compressed);
    return compressed;
  };
  const ready: ReadyPicture[] = [];
  for (const picture of pictures)
    ready.push(picture.close ? picture : (known.get(picture) ?? (await compress(picture))));
  return ready;
}
