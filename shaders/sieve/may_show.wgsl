// Tells, by the rules of the GPU's own rasteriser, the triangles that cannot cover a sample.
import package::frame::clipToPixels;
import package::sample_grid::{boxAround, sampleX, sampleY, twiceArea};

// A vertex's place, snapped as the rasteriser will snap it. One behind the eye is far from any other.
fn snap(clip: vec4f, size: vec2f, bits: u32) -> vec2i {
  if !(clip.w > 0.0) { return vec2i(1 << 29u); }
  let limit = vec2f(1 << 28u);
  return vec2i(round(clamp(clipToPixels(clip, size) * f32(1u << bits), -limit, limit)));
}

// `size` is the frame's. It may say yes of a triangle that covers no sample, but never no of one that does.
fn mayShow(a: vec2i, b: vec2i, c: vec2i, size: vec2i, bits: u32, bothSides: bool) -> bool {
  let x = vec3i(a.x, b.x, c.x);
  let y = vec3i(a.y, b.y, c.y);
  let area = twiceArea(x, y);
  let side = select(1, sign(area), bothSides);
  let box = boxAround(x, y, bits);
  let left = max(box.left, vec4i());
  let top = max(box.top, vec4i());
  // For each sample of the pattern: negative if the box never holds it, and 0 if just once.
  let others = (min(box.right, vec4i(size.x - 1)) - left) | (min(box.bottom, vec4i(size.y - 1)) - top);
  let atX = (left << vec4u(bits)) + sampleX(bits);
  let atY = (top << vec4u(bits)) + sampleY(bits);
  let alongX = side * (y.zxy - y.yzx);
  let alongY = side * (x.yzx - x.zxy);
  let outside = (alongX.x * (atX - b.x) + alongY.x * (atY - b.y))
    | (alongX.y * (atX - c.x) + alongY.y * (atY - c.y))
    | (alongX.z * (atX - a.x) + alongY.z * (atY - a.y));
  let missed = others | (outside & (others - 1));
  // Longer edges would overflow.
  let reach = abs(b - a) | abs(c - a);
  return ((reach.x | reach.y) >> 14u) != 0 || ((side * area - 1) | (missed.x & missed.y & missed.z & missed.w)) >= 0;
}
