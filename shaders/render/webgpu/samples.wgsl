// What the compute rasteriser draws into: a word for each of a pixel's four samples, with nearness in the top
// 16 bits and sRGB 5-6-5 below, so that one atomic maximum is the depth test and the write. 0 is empty.
import package::engine::frame::frame;

// The depths that the small members of a frame span, as the bits of floats: the inverse of the least, and the
// greatest. Each is a maximum, so that a cleared buffer is the empty span.
@group(0) @binding(15) var<storage> span: vec2u;

// The side of a square of pixels. A word for each, row by row, is 1 if it was drawn on.
const TILE = 32u;

fn tilesAcross() -> u32 {
  return (u32(frame.size.x) + TILE - 1u) / TILE;
}

// Nearness goes evenly with this: with perspective, its steps are then a fixed share of a pixel's width.
fn depthMeasure(depth: f32) -> f32 {
  return select(depth, log2(depth), frame.perspective > 0.0);
}

// Nearness is `x + y · depthMeasure`. It stays clear of both ends of its 16 bits.
fn nearnessLine() -> vec2f {
  let nearest = depthMeasure(1.0 / bitcast<f32>(span.x));
  let farthest = depthMeasure(bitcast<f32>(span.y));
  let slope = 65000.0 / (nearest - farthest);
  return vec2f(256.0 - slope * farthest, slope);
}

fn depthAt(nearness: f32, line: vec2f) -> f32 {
  let measure = (nearness - line.x) / line.y;
  return select(measure, exp2(measure), frame.perspective > 0.0);
}

// Has the nearest whole number in its lowest 22 bits. It is cheaper than a conversion, which must allow for any float.
fn wholeBits(values: vec4f) -> vec4u {
  return bitcast<vec4u>(values + 12582912.0);
}

// A pixel's four words. Each sample rounds another way, which gives the pixel two more bits of each colour.
fn packSamples(nearness: vec4f, srgb: vec3f) -> vec4u {
  let quarters = wholeBits(vec4f(4.0 * vec3f(31.0, 63.0, 31.0) * srgb, 0.0)) & vec4u(0xffu);
  let rounding = vec4u(0u, 2u, 3u, 1u);
  let color = (quarters.r + rounding) / 4u * 2048u + (quarters.g + rounding) / 4u * 32u + (quarters.b + rounding) / 4u;
  return (wholeBits(clamp(nearness, vec4f(1.0), vec4f(65535.0))) << vec4u(16u)) | color;
}
