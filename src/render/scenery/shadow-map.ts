import type { Dimensions } from '../../engine/resizable.ts';

/** As in shaders/render/shadows.wgsl. */
export const SHADOW_MAP_SIZE = 2048;
/** The map has a layer for each, as `Scenery` in shaders/render/scenery.wgsl has an entry. */
export const MOST_CASCADES = 3;
/** In texels: the largest radius of the filter that softens a shadow's edge. */
export const WIDEST_FILTER = 4;

/** Without shadows the map is one texel, since shaders bind it all the same. */
export const shadowMapSize = (hasShadows: boolean): Dimensions =>
  hasShadows ? [SHADOW_MAP_SIZE, SHADOW_MAP_SIZE] : [1, 1];
