// Where a pixel's four samples are. Places count from the frame's top left, with `bits` after the binary point.

// The standard pattern.
fn sampleX(bits: u32) -> vec4i {
  return vec4i(6, 14, 2, 10) << vec4u(bits - 4u);
}

fn sampleY(bits: u32) -> vec4i {
  return vec4i(2, 6, 10, 14) << vec4u(bits - 4u);
}

// For each sample of the pattern, the first and last column and row of pixels in which it falls inside a box.
struct SampleBox {
  left: vec4i,
  right: vec4i,
  top: vec4i,
  bottom: vec4i,
}

fn boxAround(x: vec3i, y: vec3i, bits: u32) -> SampleBox {
  let almostOne = (1 << bits) - 1;
  return SampleBox(
    (min(x.x, min(x.y, x.z)) + (almostOne - sampleX(bits))) >> vec4u(bits),
    (max(x.x, max(x.y, x.z)) - sampleX(bits)) >> vec4u(bits),
    (min(y.x, min(y.y, y.z)) + (almostOne - sampleY(bits))) >> vec4u(bits),
    (max(y.x, max(y.y, y.z)) - sampleY(bits)) >> vec4u(bits),
  );
}

// Above 0 for a triangle that faces the eye.
fn twiceArea(x: vec3i, y: vec3i) -> i32 {
  return (x.z - x.x) * (y.y - y.x) - (x.y - x.x) * (y.z - y.x);
}
