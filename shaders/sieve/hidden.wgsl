// Tells the small triangles that lie behind what has been drawn.
import package::frame::frame;

// The depth of one sample of each pixel.
@group(0) @binding(20) var occluders: texture_2d<f32>;

// Pixels. Larger triangles are few, and would take long to test.
const WIDEST_TESTED = 32;
// A few steps of a 24-bit depth.
const DEPTH_ROUNDING = 2e-7;

// Each corner is a snapped place and the bits of a depth, which order as the depths do. The box is widened by half a
// pixel, to reach the samples that the copy left out. So only a slit narrower than a pixel can go unnoticed.
fn isHidden(a: vec3i, b: vec3i, c: vec3i, bits: u32) -> bool {
  let least = min(a, min(b, c));
  let margin = 1 << (bits - 1u);
  let first = max((least.xy - margin) >> vec2u(bits), vec2i());
  let last = min((max(a, max(b, c)).xy + margin) >> vec2u(bits), vec2i(frame.size) - 1);
  let depth = bitcast<f32>(least.z) - DEPTH_ROUNDING;
  var at = first;
  var hidden = all(last - first < vec2i(WIDEST_TESTED));
  loop {
    hidden &= textureLoad(occluders, at, 0).x < depth;
    at = select(vec2i(at.x + 1, at.y), vec2i(first.x, at.y + 1), at.x >= last.x);
    continuing { break if !hidden | (at.y > last.y); }
  }
  return hidden;
}
