/** The accessor type of each property's keys. */
export const OUTPUT_TYPES = {
  translation: 'VEC3',
  rotation: 'VEC4',
  scale: 'VEC3',
  weights: 'SCALAR',
} as const;
