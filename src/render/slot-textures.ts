import type { BatchTexture, PackedModel } from '../engine/pack/packed-model.ts';
import type { Resources } from '../engine/webgpu/resources.ts';
import { SLOT_NAMES, TEXTURE_SLOTS } from '../rig/material.ts';

/** A KTX2 picture that has been transcoded for a GPU. It brings the code that uploads it. */
export interface CompressedPicture {
  toWebGpu(owner: Resources, isColor: boolean): GPUTextureView;
  /** Fills the texture that is bound. */
  toWebGl2(gl: WebGL2RenderingContext, isColor: boolean): void;
}

export type ReadyPicture = ImageBitmap | CompressedPicture;

/** A model whose pictures can be uploaded. */
export type ReadyModel = Omit<PackedModel, 'pictures'> & { readonly pictures: readonly ReadyPicture[] };

/** One texture slot of one batch. A slot that the batch does not fill has only its names. */
export interface SlotBinding<Uploaded> {
  /** Of its two bindings in shaders/render/textures.wgsl. */
  readonly pictureName: string;
  readonly samplerName: string;
  readonly texture?: BatchTexture;
  readonly uploaded?: Uploaded;
}

/** The slots of each batch. A picture is uploaded once as colour and once as data, if it is used as both. */
export function uploadSlots<Uploaded>(
  { batches, pictures }: ReadyModel,
  upload: (picture: ReadyPicture, isColor: boolean) => Uploaded,
): SlotBinding<Uploaded>[][] {
  const known = new Map<string, Uploaded>();
  return batches.map(({ textures }) =>
    SLOT_NAMES.map((slot) => {
      const { name, isColor } = TEXTURE_SLOTS[slot];
      const texture = textures[slot];
      const key = `${texture?.picture} ${isColor}`;
      if (texture && !known.has(key)) known.set(key, upload(pictures[texture.picture], isColor));
      return {
        pictureName: `${name}Picture`,
        samplerName: `${name}Sampler`,
        texture,
        uploaded: known.get(key),
      };
    }),
  );
}
