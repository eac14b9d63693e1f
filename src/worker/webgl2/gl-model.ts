import type { Batch, BatchTexture, Detail, Level, PackedModel } from '../pack/packed-model.ts';
import { DataTexture } from './data-texture.ts';
import { DRAW_BINDINGS } from './draw-programs.ts';
import { createBuffer, GlMeshes, type Members } from './gl-meshes.ts';

const WRAPS = { repeat: 'REPEAT', mirror: 'MIRRORED_REPEAT', clamp: 'CLAMP_TO_EDGE' } as const;

/** The picture, scaled down if a side is longer than `most`. */
function fitted(picture: ImageBitmap, most: number): TexImageSource {
  if (Math.max(picture.width, picture.height) <= most) return picture;
  const canvas = new OffscreenCanvas(Math.min(picture.width, most), Math.min(picture.height, most));
  canvas.getContext('2d')?.drawImage(picture, 0, 0, canvas.width, canvas.height);
  return canvas;
}

/** A model's mesh, pictures and materials in a context. Its motion is with the roster's. */
export class GlModel {
  readonly #gl: WebGL2RenderingContext;
  readonly #morphs: DataTexture | undefined;
  readonly #pictures: WebGLTexture[];
  readonly #samplers = new Map<BatchTexture, WebGLSampler>();
  readonly #materials: WebGLBuffer[] = [];
  #meshes: GlMeshes;

  constructor(gl: WebGL2RenderingContext, model: PackedModel) {
    this.#gl = gl;
    this.#meshes = new GlMeshes(gl, model.detail);
    if (model.morphs.length > 4)
      this.#morphs = new DataTexture(gl, DRAW_BINDINGS.morphs, model.morphs.length / 4);
    this.#morphs?.write(0, model.morphs);
    this.#pictures = model.pictures.map((picture) => this.#upload(picture));
    for (const { material, color, emissive } of model.batches) {
      this.#materials.push(createBuffer(gl, gl.UNIFORM_BUFFER, new Float32Array(material)));
      for (const texture of [color, emissive])
        if (texture) this.#samplers.set(texture, this.#sampler(texture));
    }
  }

  #upload(picture: ImageBitmap): WebGLTexture {
    const gl = this.#gl;
    const texture = gl.createTexture();
    gl.activeTexture(gl.TEXTURE0 + DRAW_BINDINGS.colorPicture);
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texImage2D(
      gl.TEXTURE_2D,
      0,
      gl.SRGB8_ALPHA8,
      gl.RGBA,
      gl.UNSIGNED_BYTE,
      fitted(picture, gl.getParameter(gl.MAX_TEXTURE_SIZE)),
    );
    gl.generateMipmap(gl.TEXTURE_2D);
    return texture;
  }

  #sampler({ wrap: [u, v], magnify }: BatchTexture): WebGLSampler {
    const gl = this.#gl;
    const sampler = gl.createSampler();
    gl.samplerParameteri(sampler, gl.TEXTURE_WRAP_S, gl[WRAPS[u]]);
    gl.samplerParameteri(sampler, gl.TEXTURE_WRAP_T, gl[WRAPS[v]]);
    gl.samplerParameteri(sampler, gl.TEXTURE_MAG_FILTER, magnify === 'nearest' ? gl.NEAREST : gl.LINEAR);
    gl.samplerParameteri(sampler, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR);
    return sampler;
  }

  #bindTexture(unit: number, texture: BatchTexture | undefined): void {
    if (!texture) return;
    this.#gl.activeTexture(this.#gl.TEXTURE0 + unit);
    this.#gl.bindTexture(this.#gl.TEXTURE_2D, this.#pictures[texture.picture]);
    this.#gl.bindSampler(unit, this.#samplers.get(texture) ?? null);
  }

  /** `noMorphs` stands in for a model that has none. */
  bind(detail: Detail, noMorphs: DataTexture): void {
    if (detail !== this.#meshes.detail) {
      this.#meshes.destroy();
      this.#meshes = new GlMeshes(this.#gl, detail);
    }
    (this.#morphs ?? noMorphs).bind();
  }

  /** Gives the number of draw calls. */
  draw(batch: Batch, level: Level, members: Members): number {
    const gl = this.#gl;
    gl.bindBufferBase(gl.UNIFORM_BUFFER, DRAW_BINDINGS.material, this.#materials[batch.index]);
    this.#bindTexture(DRAW_BINDINGS.colorPicture, batch.color);
    this.#bindTexture(DRAW_BINDINGS.emissivePicture, batch.emissive);
    return this.#meshes.draw(batch, level, members);
  }

  destroy(): void {
    const gl = this.#gl;
    this.#meshes.destroy();
    this.#morphs?.destroy();
    for (const buffer of this.#materials) gl.deleteBuffer(buffer);
    for (const picture of this.#pictures) gl.deleteTexture(picture);
    for (const sampler of this.#samplers.values()) gl.deleteSampler(sampler);
  }
}
