// A batch's colour picture, as the camera and the shadow map both read it.
import package::render::batch::{colorPicture, colorSampler};
import package::engine::features::{MASKED, TEXTURED, has};

// A mipmap averages thin strands with the gaps between them, and the mean would pass the cutoff everywhere or nowhere.
// So where a masked pixel spans both, one point of the full picture decides. That keeps the share that is covered.
fn baseColor(uv: vec2f, pixel: vec2f) -> vec4f {
  if !has(TEXTURED) { return vec4f(1.0); }
  let filtered = textureSample(colorPicture, colorSampler, uv);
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
