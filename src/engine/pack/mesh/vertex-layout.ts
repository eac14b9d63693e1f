export const VERTEX_BYTES = 64;
export const VERTEX_WORDS = VERTEX_BYTES / 4;

/** The fields of `Vertex` in shaders/render/draw.wgsl, in the order of their locations. Offsets are in bytes. */
export const VERTEX = {
  position: { offset: 0, format: 'float32x3' },
  normal: { offset: 12, format: 'snorm16x4' },
  uvs: { offset: 20, format: 'float32x4' },
  color: { offset: 36, format: 'unorm16x4' },
  entries: { offset: 44, format: 'uint16x4' },
  weights: { offset: 52, format: 'unorm16x4' },
  morphList: { offset: 60, format: 'uint32' },
} as const;

/** The location of `run`, which comes after them. */
export const RUN_LOCATION = Object.keys(VERTEX).length;
