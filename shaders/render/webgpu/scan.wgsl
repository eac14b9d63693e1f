// Which samples a triangle covers, by the rules of the GPU's own rasteriser.
import package::engine::frame::frame;
import package::render::sample_grid::{boxAround, sampleX, sampleY, twiceArea};

// A member must look the same from either rasteriser. SwiftShader's snaps corners to sixteenths of a pixel,
// and takes each sample's depth at the mirror image of its place in the pixel.
override SWIFTSHADER: bool;
// Places are in these parts of a pixel. Finer ones would not fit 16 bits.
override PIXEL_BITS: u32 = select(6u, 4u, SWIFTSHADER);
override PIXEL: i32 = 1 << PIXEL_BITS;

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
  let box = boxAround(x, y, PIXEL_BITS);
  let missed = (((box.right - box.left) | (box.bottom - box.top)) >> vec4u(31u)) & vec4i(0x10000);
  return Triangle(
    corners,
    x,
    y,
    twiceArea(x, y),
    vec2i(least(box.left + missed), least(box.top + missed)),
    -vec2i(least(missed - box.right), least(missed - box.bottom)),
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
  reach: vec2i,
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
      alongX.x * sampleX(PIXEL_BITS) + alongY.x * sampleY(PIXEL_BITS) - lowest.x,
      alongX.y * sampleX(PIXEL_BITS) + alongY.y * sampleY(PIXEL_BITS) - lowest.y,
      alongX.z * sampleX(PIXEL_BITS) + alongY.z * sampleY(PIXEL_BITS) - lowest.z,
    ),
    origin + first,
    min(triangle.last, vec2i(frame.size) - 1 - origin) - first,
  );
}

// Negative for each sample of a pixel that the triangle misses.
fn coverage(scan: Scan, step: vec2i) -> vec4i {
  let edges = scan.atFirst + PIXEL * scan.alongX * step.x + PIXEL * scan.alongY * step.y;
  let inBox = (scan.reach.x - step.x) | (scan.reach.y - step.y);
  return (edges.x + scan.toSamples[0]) | (edges.y + scan.toSamples[1]) | (edges.z + scan.toSamples[2]) | vec4i(inBox);
}

// The next pixel that has a covered sample, or one below the last row.
// Threads go through empty pixels on their own, and meet again to shade.
fn nextPixel(scan: Scan, after: vec2i) -> vec2i {
  var step = after;
  loop {
    step = select(vec2i(step.x + 1, step.y), vec2i(0, step.y + 1), step.x >= scan.reach.x);
    let covered = coverage(scan, step);
    continuing { break if (covered.x & covered.y & covered.z & covered.w & (step.y - scan.reach.y - 1)) >= 0; }
  }
  return step;
}
