// What each texture slot does to a surface. A slot's number is its place in TEXTURE_SLOTS of src/rig/material.ts,
// and its two bindings go by its name there.
import package::engine::features::{FIRST_TEXTURE, MASKED, has};
import package::render::batch::material;
import package::render::surface::Surface;

const COLOR_SLOT = 0u;
@group(0) @binding(6) var colorPicture: texture_2d<f32>;
@group(0) @binding(8) var colorSampler: sampler;

const EMISSIVE_SLOT = 1u;
@group(0) @binding(7) var emissivePicture: texture_2d<f32>;
@group(0) @binding(9) var emissiveSampler: sampler;

// Added to the colour's mipmap level.
var<private> colorBias: f32;

fn hasTexture(slot: u32) -> bool {
  return has(FIRST_TEXTURE << slot);
}

// The colour slot comes first, and so always has the first pair.
fn uvOf(slot: u32, uvs: vec4f) -> vec2f {
  if ((u32(material.secondUvs) >> slot) & 1u) != 0u { return uvs.zw; }
  return uvs.xy;
}

// A mipmap averages thin strands with the gaps between them, and the mean would pass the cutoff everywhere or nowhere.
// So where a masked pixel spans both, one point of the full picture decides. That keeps the share that is covered.
fn baseColor(uv: vec2f, pixel: vec2f) -> vec4f {
  if !hasTexture(COLOR_SLOT) { return vec4f(1.0); }
  let filtered = textureSampleBias(colorPicture, colorSampler, uv, colorBias);
  if !has(MASKED) { return filtered; }
  let footprint = mat2x2f(dpdx(uv), dpdy(uv));
  let size = vec2f(textureDimensions(colorPicture));
  let texels = max(length(footprint[0] * size), length(footprint[1] * size));
  if texels <= 1.0 || filtered.a == 0.0 || filtered.a == 1.0 { return filtered; }
  // The point differs from pixel to pixel, by steps of irrational numbers, so that no regular pattern can hide from it.
  let jitter = fract(pixel * mat2x2f(0.754878, 0.569840, 0.414214, 0.618034)) - 0.5;
  let point = textureSampleLevel(colorPicture, colorSampler, uv + footprint * jitter * saturate(texels - 1.0), 0.0);
  // The gaps' colour, often black, is in the mean too.
  return vec4f(mix(point.rgb, filtered.rgb, smoothstep(0.75, 1.0, filtered.a)), point.a);
}

fn textured(plain: Surface, uvs: vec4f, pixel: vec2f) -> Surface {
  var surface = plain;
  let texel = baseColor(uvs.xy, pixel);
  surface.color *= texel.rgb;
  surface.alpha *= texel.a;
  if hasTexture(EMISSIVE_SLOT) {
    surface.emissive *= textureSample(emissivePicture, emissiveSampler, uvOf(EMISSIVE_SLOT, uvs)).rgb;
  }
  return surface;
}
