import type { Batch, BatchTexture, Detail, Level, PackedModel } from '../../engine/pack/packed-model.ts';
import { VERTEX, VERTEX_BYTES } from '../../engine/pack/vertex-layout.ts';
import { DataTexture } from '../../engine/webgl2/data-texture.ts';
import { createCanvas } from '../../rig/create-canvas.ts';
import { type SlotBinding, uploadSlots } from '../slot-textures.ts';
import { DRAW_BINDINGS } from './draw-programs.ts';

const WRAPS = { repeat: 'REPEAT', mirror: 'MIRRORED_REPEAT', clamp: 'CLAMP_TO_EDGE' } as const;
const FILTERS = { nearest: 'NEAREST', linear: 'LINEAR' } as const;

/** The picture, scaled down if a side is longer than `most`. */
function fitted(picture: ImageBitmap, most: number): TexImageSource {
  if (Math.max(picture.width, picture.height) <= most) return picture;
  const canvas = createCanvas(Math.min(picture.width, most), Math.min(picture.height, most));
  canvas.getContext('2d')?.drawImage(picture, 0, 0, canvas.width, canvas.height);
  return canvas;
}

function describeVertices(gl: WebGL2RenderingContext): void {
  Object.values(VERTEX).forEach(({ offset, format }, location) => {
    const [kind, size = 1] = format.split('x');
    const type = { float32: gl.FLOAT, snorm16: gl.SHORT, uint32: gl.UNSIGNED_INT }[kind] ?? gl.UNSIGNED_SHORT;
    gl.enableVertexAttribArray(location);
    if (kind.startsWith('uint')) gl.vertexAttribIPointer(location, Number(size), type, VERTEX_BYTES, offset);
    else gl.vertexAttribPointer(location, Number(size), type, kind !== 'float32', VERTEX_BYTES, offset);
  });
}

/** A model's mesh, pictures and materials in a context. Its motion is with the roster's. */
export class GlModel {
  readonly #gl: WebGL2RenderingContext;
  readonly #attributes: WebGLVertexArrayObject;
  readonly #morphs: DataTexture | undefined;
  readonly #buffers: WebGLBuffer[] = [];
  readonly #pictures: WebGLTexture[] = [];
  readonly #slots: SlotBinding<WebGLTexture>[][];
  readonly #samplers = new Map<BatchTexture, WebGLSampler>();
  readonly #materials: WebGLBuffer[] = [];
  readonly #vertices: WebGLBuffer;
  #detail: Detail;

  constructor(gl: WebGL2RenderingContext, model: PackedModel) {
    this.#gl = gl;
    this.#attributes = gl.createVertexArray();
    gl.bindVertexArray(this.#attributes);
    this.#detail = model.detail;
    this.#buffer(gl.ELEMENT_ARRAY_BUFFER, model.detail.indices);
    this.#vertices = this.#buffer(gl.ARRAY_BUFFER, model.detail.vertices);
    describeVertices(gl);
    if (model.morphs.length > 4)
      this.#morphs = new DataTexture(gl, DRAW_BINDINGS.morphs, model.morphs.length / 4);
    this.#morphs?.write(0, model.morphs);
    this.#slots = uploadSlots(model, (picture, isColor) => this.#upload(picture, isColor));
    for (const { material, textures } of model.batches) {
      this.#materials.push(this.#buffer(gl.UNIFORM_BUFFER, new Float32Array(material)));
      for (const texture of Object.values(textures)) this.#samplers.set(texture, this.#sampler(texture));
    }
  }

  #buffer(target: number, data: ArrayBufferView): WebGLBuffer {
    const buffer = this.#gl.createBuffer();
    this.#gl.bindBuffer(target, buffer);
    this.#gl.bufferData(target, data, this.#gl.STATIC_DRAW);
    this.#buffers.push(buffer);
    return buffer;
  }

  #upload(picture: ImageBitmap, isColor: boolean): WebGLTexture {
    const gl = this.#gl;
    const texture = gl.createTexture();
    this.#pictures.push(texture);
    gl.activeTexture(gl.TEXTURE0 + DRAW_BINDINGS.colorPicture);
    gl.bindTexture(gl.TEXTURE_2D, texture);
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

  /** `noMorphs` stands in for a model that has none. */
  bind(detail: Detail, noMorphs: DataTexture): void {
    this.#gl.bindVertexArray(this.#attributes);
    if (detail !== this.#detail) {
      const gl = this.#gl;
      gl.bindBuffer(gl.ARRAY_BUFFER, this.#vertices);
      gl.bufferData(gl.ARRAY_BUFFER, detail.vertices, gl.STATIC_DRAW);
      gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, detail.indices, gl.STATIC_DRAW);
      this.#detail = detail;
    }
    (this.#morphs ?? noMorphs).bind();
  }

  bindLook(batch: Batch): void {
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

  draw(batch: Batch, level: Level, instances: number): void {
    const gl = this.#gl;
    const [firstIndex, indexCount] = level.ranges[batch.index];
    gl.drawElementsInstanced(gl.TRIANGLES, indexCount, gl.UNSIGNED_INT, 4 * firstIndex, instances);
  }

  destroy(): void {
    const gl = this.#gl;
    gl.deleteVertexArray(this.#attributes);
    this.#morphs?.destroy();
    for (const buffer of this.#buffers) gl.deleteBuffer(buffer);
    for (const picture of this.#pictures) gl.deleteTexture(picture);
    for (const sampler of this.#samplers.values()) gl.deleteSampler(sampler);
  }
}
