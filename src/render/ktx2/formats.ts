/** A format that a KTX2 picture can become. */
export interface TextureFormat {
  /** Its number in the transcoder. */
  readonly basis: number;
  /** Pixels along the side of a block, and the block's bytes. */
  readonly blockSide: 1 | 4;
  readonly blockBytes: number;
  /** The sRGB form has `-srgb` after its name. */
  readonly webgpu: { readonly name: GPUTextureFormat; readonly feature?: GPUFeatureName };
  readonly webgl2: { readonly linear: number; readonly srgb: number; readonly extension?: string };
}

const BC7: TextureFormat = {
  basis: 6,
  blockSide: 4,
  blockBytes: 16,
  webgpu: { name: 'bc7-rgba-unorm', feature: 'texture-compression-bc' },
  webgl2: { linear: 0x8e8c, srgb: 0x8e8d, extension: 'EXT_texture_compression_bptc' },
};

const ASTC: TextureFormat = {
  basis: 10,
  blockSide: 4,
  blockBytes: 16,
  webgpu: { name: 'astc-4x4-unorm', feature: 'texture-compression-astc' },
  webgl2: { linear: 0x93b0, srgb: 0x93d0, extension: 'WEBGL_compressed_texture_astc' },
};

const ETC2_RGBA: TextureFormat = {
  basis: 1,
  blockSide: 4,
  blockBytes: 16,
  webgpu: { name: 'etc2-rgba8unorm', feature: 'texture-compression-etc2' },
  webgl2: { linear: 0x9278, srgb: 0x9279, extension: 'WEBGL_compressed_texture_etc' },
};

const ETC2_RGB: TextureFormat = {
  basis: 0,
  blockSide: 4,
  blockBytes: 8,
  webgpu: { ...ETC2_RGBA.webgpu, name: 'etc2-rgb8unorm' },
  webgl2: { ...ETC2_RGBA.webgl2, linear: 0x9274, srgb: 0x9275 },
};

const RGBA8: TextureFormat = {
  basis: 13,
  blockSide: 1,
  blockBytes: 4,
  webgpu: { name: 'rgba8unorm' },
  webgl2: { linear: 0x8058, srgb: 0x8c43 },
};

export interface Ktx2Kind {
  readonly isEtc1s: boolean;
  readonly hasAlpha: boolean;
  readonly width: number;
  readonly height: number;
}

/**
 * BC7 comes first, since a desktop's driver may offer the others and unpack them. After it, each kind goes to the family
 * that it is a subset of. Both APIs take compressed textures only in whole blocks.
 */
export function chooseFormat(
  { isEtc1s, hasAlpha, width, height }: Ktx2Kind,
  has: (format: TextureFormat) => boolean,
): TextureFormat {
  const etc = hasAlpha ? ETC2_RGBA : ETC2_RGB;
  const compressed = isEtc1s ? [BC7, etc, ASTC] : [BC7, ASTC, etc];
  return (width % 4 === 0 && height % 4 === 0 && compressed.find(has)) || RGBA8;
}
