import type { Batch, BatchTexture } from '../../engine/pack/packed-model.ts';
import { DataTexture } from '../../engine/webgl2/data-texture.ts';
import { createCanvas } from '../../rig/threads/create-canvas.ts';
import { type ReadyModel, type ReadyPicture, type SlotBinding, uploadSlots } from '../slot-textures.ts';
import { DRAW_BINDINGS } from './programs.ts';

const WRAPS = { repeat: 'REPEAT', mirror: 'MIRRORED_REPEAT', clamp: 'CLAMP_TO_EDGE' } as const;
const FILTERS = { nearest: 'NEAREST', linear: 'LINEAR' } as const;

/** The picture, scaled down if a side is longer than `most`. */
function fitted(picture: ImageBitmap, most: number): TexImageSource {
  if (Math.max(picture.width, picture.height) <= most) return picture;
  const canvas = createCanvas(Math.min(picture.width, most), Math.min(picture.height, most));
  canvas.getContext('2d')?.drawImage(picture, 0, 0, canvas.width, canvas.height);
  return canvas;
}

/** A model's morph targets, pictures and materials in a context. */
export class Materials {
  readonly #gl: WebGL2RenderingContext;
  readonly morphs: DataTexture | undefined;
  readonly #pictures: WebGLTexture[] = [];
  readonly #slots: SlotBinding<WebGLTexture>[][];
  readonly #samplers = new Map<BatchTexture, WebGLSampler>();
  readonly #materials: WebGLBuffer[] = [];

  constructor(gl: WebGL2RenderingContext, model: ReadyModel) {
    this.#gl = gl;
    if (model.morphs.length > 4)
      this.morphs = new DataTexture(gl, DRAW_BINDINGS.morphs, model.morphs.length / 4);
    this.morphs?.write(0, model.morphs);
    this.#slots = uploadSlots(model, (picture, isColor) => this.#upload(picture, isColor));
    for (const { material, textures } of model.batches) {
      this.#materials.push(this.#uniforms(new Float32Array(material)));
      for (const texture of Object.values(textures)) this.#samplers.set(texture, this.#sampler(texture));
    }
  }

  #uniforms(data: Float32Array): WebGLBuffer {
    const gl = this.#gl;
    const buffer = gl.createBuffer();
    gl.bindBuffer(gl.UNIFORM_BUFFER, buffer);
    gl.bufferData(gl.UNIFORM_BUFFER, data, gl.STATIC_DRAW);
    return buffer;
  }

  #upload(picture: ReadyPicture, isColor: boolean): WebGLTexture {
    const gl = this.#gl;
    const texture = gl.createTexture();
    this.#pictures.push(texture);
    gl.activeTexture(gl.TEXTURE0 + DRAW_BINDINGS.colorPicture);
    gl.bindTexture(gl.TEXTURE_2D, texture);
    if (!('close' in picture)) {
      picture.toWebGl2(gl, isColor);
      return texture;
    }
    gl.texImage2D(
      gl.TEXTURE_2D,
      0,
      isColor ? gl.SRGB8_ALPHA8 : gl.RGBA8,
      gl.RGBA,
      gl.UNSIGNED_BYTE,
      fitted(picture, gl.getParameter(gl.MAX_TEXTURE_SIZE)),
    );
    gl.generateMipmap(gl.TEXTURE_2D);
    return texture;
  }

  #sampler({ wrap: [u, v], magnify, minify, mipmaps }: BatchTexture): WebGLSampler {
    const gl = this.#gl;
    const sampler = gl.createSampler();
    gl.samplerParameteri(sampler, gl.TEXTURE_WRAP_S, gl[WRAPS[u]]);
    gl.samplerParameteri(sampler, gl.TEXTURE_WRAP_T, gl[WRAPS[v]]);
    gl.samplerParameteri(sampler, gl.TEXTURE_MAG_FILTER, gl[FILTERS[magnify]]);
    const fromAfar =
      mipmaps === 'none' ? FILTERS[minify] : (`${FILTERS[minify]}_MIPMAP_${FILTERS[mipmaps]}` as const);
    gl.samplerParameteri(sampler, gl.TEXTURE_MIN_FILTER, gl[fromAfar]);
    return sampler;
  }

  bind(batch: Batch): void {
    const gl = this.#gl;
    gl.bindBufferBase(gl.UNIFORM_BUFFER, DRAW_BINDINGS.material, this.#materials[batch.index]);
    for (const { pictureName, texture, uploaded } of this.#slots[batch.index]) {
      if (!texture || !uploaded) continue;
      const unit = DRAW_BINDINGS[pictureName];
      gl.activeTexture(gl.TEXTURE0 + unit);
      gl.bindTexture(gl.TEXTURE_2D, uploaded);
      gl.bindSampler(unit, this.#samplers.get(texture) ?? null);
    }
  }

  destroy(): void {
    const gl = this.#gl;
    this.morphs?.destroy();
    for (const buffer of this.#materials) gl.deleteBuffer(buffer);
    for (const picture of this.#pictures) gl.deleteTexture(picture);
    for (const sampler of this.#samplers.values()) gl.deleteSampler(sampler);
  }
}
