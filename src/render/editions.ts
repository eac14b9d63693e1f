/// <reference path="./shader-editions.d.ts" />

// A lit shader is linked in three editions, so that a stage fetches no code that it does not use. Conditions in the WGSL
// tell them apart. The basic one lacks shadows, fog, glass, masks, and every map but colour and glow. FULL has those.
// IBL has environments and PBR too.
import { Feature, textureFeature } from '../engine/pack/features.ts';
import type { Shortfall } from '../engine/resizable.ts';
import type { EnvironmentTextures } from './environment-textures.ts';

/** The features that the basic edition lacks. */
export const BEYOND_BASIC =
  Feature.SHADOWED |
  Feature.FOG |
  Feature.MASKED |
  Feature.TRANSMISSIVE |
  Feature.ENVIRONMENT |
  textureFeature('normalTexture') |
  textureFeature('occlusionTexture');

/** What a back end has fetched for its lit shaders so far: each edition's shaders, and the textures that they bind. */
export interface Editions<Shader extends LinkedShader> {
  full?: {
    readonly shaders: readonly Shader[];
    shortfall(hasShadows: boolean): Shortfall | undefined;
  };
  ibl?: EnvironmentTextures & { readonly shaders: readonly Shader[] };
}

/** The edition of `shader` that draws with these features. */
export function editionFor<Shader extends LinkedShader>(
  shader: Shader,
  features: number,
  { full, ibl }: Editions<Shader>,
): Shader {
  const edition = features & Feature.ENVIRONMENT ? ibl : features & BEYOND_BASIC ? full : undefined;
  return edition?.shaders.find(({ label }) => label === shader.label) ?? shader;
}
