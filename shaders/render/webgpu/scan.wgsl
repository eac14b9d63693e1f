// Which of a pixel's four samples a triangle covers, by WebGPU's sample pattern and the top-left rule.
import package::engine::frame::frame;

// Corners are snapped to these parts of a pixel. Finer ones would not fit 16 bits.
const PIXEL_BITS = 6u;
const PIXEL = 1 << PIXEL_BITS;

// The standard pattern, from a pixel's top left corner.
const SAMPLE_X = vec4i(6, 14, 2, 10) * PIXEL / 16;
const SAMPLE_Y = vec4i(2, 6, 10, 14) * PIXEL / 16;

struct Triangle {
  corners: vec3u,
  x: vec3i,
  y: vec3i,
  // Twice its area: above 0 when it faces the eye.
  area: i32,
  // The first and last pixel whose samples its box holds.
  first: vec2i,
  last: vec2i,
}

fn least(v: vec4i) -> i32 {
  return min(min(v.x, v.y), min(v.z, v.w));
}

fn toTriangle(corners: vec3u, x: vec3i, y: vec3i) -> Triangle {
  // For each sample of the pattern, the first and last column and row of pixels in which it is inside the box.
  let left = (min(x.x, min(x.y, x.z)) + (PIXEL - 1 - SAMPLE_X)) >> vec4u(PIXEL_BITS);
  let right = (max(x.x, max(x.y, x.z)) - SAMPLE_X) >> vec4u(PIXEL_BITS);
  let top = (min(y.x, min(y.y, y.z)) + (PIXEL - 1 - SAMPLE_Y)) >> vec4u(PIXEL_BITS);
  let bottom = (max(y.x, max(y.y, y.z)) - SAMPLE_Y) >> vec4u(PIXEL_BITS);
  let missed = (((right - left) | (bottom - top)) >> vec4u(31u)) & vec4i(0x10000);
  return Triangle(
    corners,
    x,
    y,
    (x.z - x.x) * (y.y - y.x) - (x.y - x.x) * (y.z - y.x),
    vec2i(least(left + missed), least(top + missed)),
    -vec2i(least(missed - right), least(missed - bottom)),
  );
}

// A triangle's pixels, taken row by row.
struct Scan {
  // An edge function for each corner, which is twice the triangle's area there and 0 on the far edge:
  // how it grows along x and y, and its value at the top left corner of the first pixel.
  alongX: vec3i,
  alongY: vec3i,
  atFirst: vec3i,
  // For each function, what it grows by from a pixel's corner to each sample. A sample right on an edge
  // belongs to the triangle only if that is a top or a left edge, so the others are less 1.
  toSamples: array<vec4i, 3>,
  // Where in the frame its first pixel is, and the steps from there to its last.
  first: vec2i,
  steps: vec2i,
}

// `origin` is the pixel of the frame from which the triangle's places are counted.
fn startScan(triangle: Triangle, origin: vec2i) -> Scan {
  let side = sign(triangle.area);
  let alongX = side * (triangle.y.zxy - triangle.y.yzx);
  let alongY = side * (triangle.x.yzx - triangle.x.zxy);
  let lowest = vec3i(select(alongX, alongY, alongX == vec3i()) <= vec3i());
  let first = max(triangle.first, -origin);
  return Scan(
    alongX,
    alongY,
    alongX * (PIXEL * first.x - triangle.x.yzx) + alongY * (PIXEL * first.y - triangle.y.yzx),
    array(
      alongX.x * SAMPLE_X + alongY.x * SAMPLE_Y - lowest.x,
      alongX.y * SAMPLE_X + alongY.y * SAMPLE_Y - lowest.y,
      alongX.z * SAMPLE_X + alongY.z * SAMPLE_Y - lowest.z,
    ),
    origin + first,
    min(triangle.last, vec2i(frame.size) - 1 - origin) - first,
  );
}

// Negative for each sample of a pixel that the triangle misses.
fn coverage(scan: Scan, step: vec2i) -> vec4i {
  let edges = scan.atFirst + PIXEL * scan.alongX * step.x + PIXEL * scan.alongY * step.y;
  let inBox = (scan.steps.x - step.x) | (scan.steps.y - step.y);
  return (edges.x + scan.toSamples[0]) | (edges.y + scan.toSamples[1]) | (edges.z + scan.toSamples[2]) | vec4i(inBox);
}

// The next pixel that has a covered sample, or one below the last row.
// Threads go through empty pixels on their own, and meet again to shade.
fn nextPixel(scan: Scan, after: vec2i) -> vec2i {
  var step = after;
  loop {
    step = select(vec2i(step.x + 1, step.y), vec2i(0, step.y + 1), step.x >= scan.steps.x);
    let covered = coverage(scan, step);
    continuing { break if (covered.x & covered.y & covered.z & covered.w & (step.y - scan.steps.y - 1)) >= 0; }
  }
  return step;
}
