// What each texture slot does to a surface. A slot's number is its place in TEXTURE_SLOTS of src/rig/material.ts,
// and its two bindings go by its name there.
import package::engine::features::{FIRST_TEXTURE, MASKED, PBR, has};
import package::render::batch::material;
import package::render::surface::{Surface, withNormalTurn};

const COLOR_SLOT = 0u;
@group(0) @binding(6) var colorPicture: texture_2d<f32>;
@group(0) @binding(8) var colorSampler: sampler;

const EMISSIVE_SLOT = 1u;
@group(0) @binding(7) var emissivePicture: texture_2d<f32>;
@group(0) @binding(9) var emissiveSampler: sampler;

// On WebGL2 a picture's binding is its texture unit, of which there are 32. A sampler's may be any number.
const NORMAL_SLOT = 2u;
@group(0) @binding(27) var normalPicture: texture_2d<f32>;
@group(0) @binding(40) var normalSampler: sampler;

const OCCLUSION_SLOT = 3u;
@group(0) @binding(28) var occlusionPicture: texture_2d<f32>;
@group(0) @binding(41) var occlusionSampler: sampler;

const FINISH_SLOT = 4u;
@group(0) @binding(29) var finishPicture: texture_2d<f32>;
@group(0) @binding(42) var finishSampler: sampler;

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
fn maskedColor(filtered: vec4f, uv: vec2f, pixel: vec2f) -> vec4f {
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

fn baseColor(uv: vec2f, pixel: vec2f) -> vec4f {
  if !hasTexture(COLOR_SLOT) { return vec4f(1.0); }
  let filtered = textureSampleBias(colorPicture, colorSampler, uv, colorBias);
  @if(FULL) if has(MASKED) { return maskedColor(filtered, uv, pixel); }
  return filtered;
}

// The tangents come from the slopes of the position and the coordinates, so they follow any skin, morph or mirroring.
// `isFront` is false on the back of a two-sided surface, where a bump is a dent.
fn mappedNormal(surface: Surface, uv: vec2f, isFront: bool) -> vec3f {
  let tilt = 2.0 * textureSample(normalPicture, normalSampler, uv).xyz - 1.0;
  let across = dpdx(uv);
  let down = dpdy(uv);
  let steps = mat2x3f(dpdx(surface.position), dpdy(surface.position));
  let side = sign(across.x * down.y - across.y * down.x) * select(-1.0, 1.0, isFront);
  let right = alongSurface(steps * vec2f(down.y, -across.y), surface.normal);
  // v runs down the picture.
  let up = alongSurface(steps * vec2f(down.x, -across.x), surface.normal);
  return normalize(side * material.normalScale * (tilt.x * right + tilt.y * up) + max(tilt.z, 1e-3) * surface.normal);
}

// The unit vector nearest to `way` that is square to `normal`, or zero if there is none.
fn alongSurface(way: vec3f, normal: vec3f) -> vec3f {
  // The square of so small a vector would underflow.
  let scaled = way / max(dot(abs(way), vec3f(1.0)), 1e-36);
  let level = scaled - normal * dot(scaled, normal);
  return level * inverseSqrt(max(dot(level, level), 1e-12));
}

fn withMaps(plain: Surface, uvs: vec4f, isFront: bool) -> Surface {
  var surface = plain;
  if hasTexture(NORMAL_SLOT) { surface.normal = mappedNormal(plain, uvOf(NORMAL_SLOT, uvs), isFront); }
  if hasTexture(OCCLUSION_SLOT) {
    let open = textureSample(occlusionPicture, occlusionSampler, uvOf(OCCLUSION_SLOT, uvs)).r;
    surface.openness = mix(1.0, open, material.occlusionStrength);
  }
  if has(PBR) {
    if hasTexture(FINISH_SLOT) {
      let factors = textureSample(finishPicture, finishSampler, uvOf(FINISH_SLOT, uvs));
      surface.roughness *= factors.g;
      surface.metallic *= factors.b;
    }
    surface.roughness = withNormalTurn(surface.roughness, dpdx(plain.normal), dpdy(plain.normal));
  }
  return surface;
}

fn textured(plain: Surface, uvs: vec4f, pixel: vec2f, isFront: bool) -> Surface {
  var surface = plain;
  let texel = baseColor(uvs.xy, pixel);
  surface.color *= texel.rgb;
  surface.alpha *= texel.a;
  if hasTexture(EMISSIVE_SLOT) {
    surface.emissive *= textureSample(emissivePicture, emissiveSampler, uvOf(EMISSIVE_SLOT, uvs)).rgb;
  }
  @if(FULL) surface = withMaps(surface, uvs, isFront);
  return surface;
}
