/** How finely the figures of one range of sizes are pictured. A figure's size is its longest side at rest. */
export interface SizeClass {
  /** The size of its largest figures, in pixels, and of its pictures' figure, in texels. */
  readonly pixels: number;
  readonly texels: number;
  /** Directions in a quarter turn. */
  readonly quarter: number;
  /** Along a texel's side, when a picture is made. */
  readonly samples: number;
}

/** Bilinear filtering blurs, so a picture is somewhat finer than the largest figure that shows it, and a texel more. */
const TEXELS_A_PIXEL = 1.2;

/** From 2 pixels to 64, in steps of √2. The first has pictures of one texel. */
export const SIZE_CLASSES: readonly SizeClass[] = Array.from({ length: 11 }, (_, index) => {
  const pixels = 2 * 2 ** (index / 2);
  const texels = index === 0 ? 1 : TEXELS_A_PIXEL * pixels + 1;
  // Small figures alias at full detail, so the picture test lets their parallax be a larger share of a pixel.
  const quarter = Math.max(4, Math.round(2.4 * pixels ** 0.575));
  return { pixels, texels, quarter, samples: 2 * Math.max(2, Math.ceil(12 / texels)) };
});

/**
 * Figures of up to 8 pixels are specks. They are spread over the neighbouring directions by chance, so that a vast crowd
 * shows no seams, and get all the yaws of a ring together, so that WebGL2 need not look at each one. A speck that is
 * fading shows the clip that weighs most, where a larger figure is drawn as a mesh.
 */
export const LARGEST_SPECK = 4;

/** As in shaders/engine/impostors/sheet.wgsl. */
export const OFF_BORDER = 0.0137;

export const sizeClassOf = (pixels: number): number =>
  Math.ceil(2 * Math.log2(Math.max(pixels / 2, 1)) - OFF_BORDER) | 0;
