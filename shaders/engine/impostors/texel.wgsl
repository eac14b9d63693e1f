// What the impostors' atlas holds. Each value is multiplied by the coverage, so that texels can be averaged.
import package::engine::color::unpackColor;

struct Texel {
  // The colour with its glow added, in sRGB, as the picture's samples are averaged. Then the coverage.
  @location(0) color: vec4f,
  // From 0 to 1: the normal in the picture's space, and the finish. A finish above a half is how much of the colour's
  // brightest channel glows. One below is the square root of the highlight's strength.
  @location(1) shape: vec4f,
  // In the first channel, from 0 for the nearest to 1. With VARIED, the others have the brightness of each material
  // that members colour for themselves.
  @location(2) depth: vec4f,
  // Roughness, metallic and openness.
  @if(IBL) @location(3) finish: vec4f,
}

@group(0) @binding(20) var colorAtlas: texture_2d<f32>;
@group(0) @binding(21) var shapeAtlas: texture_2d<f32>;
@group(0) @binding(22) var depthAtlas: texture_2d<f32>;
@group(0) @binding(25) var finishAtlas: texture_2d<f32>;
@group(0) @binding(23) var atlasSampler: sampler;

fn sampleAtlas(uv: vec2f) -> Texel {
  var texel = Texel();
  texel.color = textureSampleLevel(colorAtlas, atlasSampler, uv, 0.0);
  texel.shape = textureSampleLevel(shapeAtlas, atlasSampler, uv, 0.0);
  texel.depth = textureSampleLevel(depthAtlas, atlasSampler, uv, 0.0);
  @if(IBL) texel.finish = textureSampleLevel(finishAtlas, atlasSampler, uv, 0.0);
  return texel;
}

fn brightest(color: vec3f) -> f32 {
  return max(color.r, max(color.g, color.b));
}

// Evenly spread from 0 to 1 over any few pixels.
fn dither(pixel: vec2f) -> f32 {
  return fract(dot(pixel, vec2f(0.754878, 0.569840)));
}

// The channels' materials were baked in white, and `shares` tells how bright each is in this texel.
fn recolor(srgb: vec3f, shares: vec3f, channels: vec3u) -> vec3f {
  let total = max(shares.x + shares.y + shares.z, 1e-4);
  let mean = mat3x3f(unpackColor(channels.x), unpackColor(channels.y), unpackColor(channels.z)) * (shares / total);
  return srgb - min(srgb, vec3f(total)) * (1.0 - mean);
}
