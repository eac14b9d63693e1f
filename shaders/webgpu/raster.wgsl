// Draws small members. A triangle about the size of a pixel costs the GPU's own rasteriser far more than the
// few samples that it covers. Here a workgroup takes a member, one cluster of triangles at a time: it skins
// the vertices, drops the triangles that face away or miss every sample, and shades what is left once a
// pixel, as draw.wgsl would.
import package::affine::{transformNormal, transformPoint};
import package::color::toSrgb;
import package::features::{FLAT, POINT_LIGHTS, SHADOWED, TEXTURED, TWO_SIDED, UNLIT, has};
import package::frame::{frame, pointAt, toPixels};
import package::model::models;
import package::phong::{phong, towardsEye};
import package::skin::{paletteVector, skinTransform};
import package::webgpu::samples::{TILE, depthAt, depthMeasure, nearnessLine, tilesAcross};
import package::webgpu::small_member::SmallMember;

struct SmallList {
  count: u32,
  entries: array<SmallMember>,
}

// Which clusters a dispatch draws.
struct Selection {
  kind: u32,
  // Of the one model that it draws, or 0 for all.
  detail: u32,
}

@group(0) @binding(6) var colorPicture: texture_2d<f32>;
@group(0) @binding(8) var colorSampler: sampler;
@group(0) @binding(11) var<storage, read_write> tiles: array<atomic<u32>>;
@group(0) @binding(12) var<storage> smallList: SmallList;
@group(0) @binding(13) var<storage, read_write> samples: array<atomic<u32>>;
@group(0) @binding(14) var<uniform> selection: Selection;

// Two of the device's subgroups.
override THREADS: u32;
const MOST_VERTICES = 256u;
const MOST_TRIANGLES = 512u;

// A member must look the same from either rasteriser. SwiftShader's snaps corners to sixteenths of a pixel,
// and takes each sample's depth at the mirror image of its place in the pixel.
override SWIFTSHADER: bool;
// Places are in these parts of a pixel. Finer ones would not fit 16 bits.
override PIXEL_BITS: u32 = select(6u, 4u, SWIFTSHADER);
override PIXEL: i32 = 1 << PIXEL_BITS;

// The standard places of four samples.
fn sampleX() -> vec4i {
  return vec4i(6, 14, 2, 10) * (PIXEL / 16);
}

fn sampleY() -> vec4i {
  return vec4i(2, 6, 10, 14) * (PIXEL / 16);
}

// x and y in 16 bits each.
var<workgroup> places: array<u32, MOST_VERTICES>;
var<workgroup> nearnesses: array<f32, MOST_VERTICES>;
// The normal, or for flat shading the position.
var<workgroup> shapes: array<vec3f, MOST_VERTICES>;
var<workgroup> kept: array<u32, MOST_TRIANGLES>;
// It only counts up, so that no thread has to wait for it to be reset.
var<workgroup> keptTotal: atomic<u32>;

struct Cluster {
  // Four rows a vertex, as src/worker/pack/vertex-layout.ts has it.
  vertices: u32,
  vertexCount: u32,
  // A word a triangle, with a byte for each corner.
  triangles: u32,
  triangleCount: u32,
  // `Material` in phong.wgsl.
  specular: vec4f,
  emissive: vec3f,
}

fn projectVertex(cluster: Cluster, vertex: u32, member: SmallMember, line: vec2f) {
  let at = cluster.vertices + 4u * vertex;
  let entries = (vec4u(vec2u(models[at + 2u].w), vec2u(models[at + 3u].x)) >> vec4u(0u, 16u, 0u, 16u)) & vec4u(0xffffu);
  let weights = vec4f(unpack2x16unorm(models[at + 3u].y), unpack2x16unorm(models[at + 3u].z));
  let transform = skinTransform(member.firstEntry, entries, weights);
  let position = transformPoint(transform, bitcast<vec3f>(models[at].xyz));
  let place = vec2i(round((toPixels(position) - vec2f(member.origin)) * f32(PIXEL)));
  places[vertex] = (u32(place.x) & 0xffffu) | (u32(place.y) << 16u);
  nearnesses[vertex] = line.x + line.y * depthMeasure(dot(position, frame.forward));
  var shape = position;
  if !has(FLAT) {
    shape = transformNormal(transform, vec3f(unpack2x16snorm(models[at].w), unpack2x16snorm(models[at + 1u].x).x)).xyz;
  }
  shapes[vertex] = shape;
}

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

fn placeTriangle(word: u32) -> Triangle {
  let corners = (vec3u(word) >> vec3u(0u, 8u, 16u)) & vec3u(255u);
  let packed = bitcast<vec3i>(vec3u(places[corners.x], places[corners.y], places[corners.z]));
  let x = (packed << vec3u(16u)) >> vec3u(16u);
  let y = packed >> vec3u(16u);
  // For each sample of the pattern, the pixels in which it falls inside the box.
  let left = (min(x.x, min(x.y, x.z)) + (PIXEL - 1 - sampleX())) >> vec4u(PIXEL_BITS);
  let right = (max(x.x, max(x.y, x.z)) - sampleX()) >> vec4u(PIXEL_BITS);
  let top = (min(y.x, min(y.y, y.z)) + (PIXEL - 1 - sampleY())) >> vec4u(PIXEL_BITS);
  let bottom = (max(y.x, max(y.y, y.z)) - sampleY()) >> vec4u(PIXEL_BITS);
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

fn colorOf(at: u32) -> vec3f {
  return vec3f(unpack2x16unorm(models[at + 2u].y), unpack2x16unorm(models[at + 2u].z).x);
}

fn uvOf(at: u32) -> vec2f {
  return bitcast<vec2f>(models[at + 1u].yz);
}

// Has the nearest whole number in its lowest 22 bits. It is cheaper than a conversion, which must allow for any float.
fn wholeBits(values: vec4f) -> vec4u {
  return bitcast<vec4u>(values + 12582912.0);
}

// Each sample rounds another way, which gives a pixel two more bits of each colour.
fn packColor(srgb: vec3f) -> vec4u {
  let rounding = vec4f(-0.375, 0.125, 0.375, -0.125);
  let red = wholeBits(31.0 * srgb.r + rounding);
  let green = wholeBits(63.0 * srgb.g + rounding);
  return ((red << vec4u(11u)) | (green << vec4u(5u)) | wholeBits(31.0 * srgb.b + rounding)) & vec4u(0xffffu);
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
  // The first pixel of the frame, and the steps from there to the last.
  first: vec2i,
  reach: vec2i,
}

fn startScan(triangle: Triangle, member: SmallMember) -> Scan {
  let side = sign(triangle.area);
  let alongX = side * (triangle.y.zxy - triangle.y.yzx);
  let alongY = side * (triangle.x.yzx - triangle.x.zxy);
  let lowest = vec3i(alongX * 65536 + alongY <= vec3i());
  let first = max(triangle.first, -member.origin);
  return Scan(
    alongX,
    alongY,
    alongX * (PIXEL * first.x - triangle.x.yzx) + alongY * (PIXEL * first.y - triangle.y.yzx),
    array(
      alongX.x * sampleX() + alongY.x * sampleY() - lowest.x,
      alongX.y * sampleX() + alongY.y * sampleY() - lowest.y,
      alongX.z * sampleX() + alongY.z * sampleY() - lowest.z,
    ),
    member.origin + first,
    min(triangle.last, vec2i(frame.size) - 1 - member.origin) - first,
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

// The point of a triangle that has these shares of its corners.
fn surfaceAt(triangle: Triangle, shares: vec3f, member: SmallMember, line: vec2f) -> vec3f {
  let corners = triangle.corners;
  let nearness = dot(shares, vec3f(nearnesses[corners.x], nearnesses[corners.y], nearnesses[corners.z]));
  let place = shares * mat2x3f(vec3f(triangle.x), vec3f(triangle.y));
  return pointAt(vec2f(member.origin) + place / f32(PIXEL), depthAt(nearness, line));
}

fn drawTriangle(cluster: Cluster, triangle: Triangle, member: SmallMember, tint: vec3f, view: vec3f, line: vec2f) {
  let corners = triangle.corners;
  let at = cluster.vertices + 4u * corners;
  let colors = mat3x3f(colorOf(at.x), colorOf(at.y), colorOf(at.z));
  let uvs = mat3x2f(uvOf(at.x), uvOf(at.y), uvOf(at.z));
  let shape = mat3x3f(shapes[corners.x], shapes[corners.y], shapes[corners.z]);
  let side = sign(triangle.area);
  let face = f32(side) * normalize(cross(normalize(shape[1] - shape[0]), normalize(shape[2] - shape[0])));
  let scan = startScan(triangle, member);
  // From steps after the first pixel, and 1, to a point's shares of the corners.
  let toShares = mat3x3f(vec3f(PIXEL * scan.alongX), vec3f(PIXEL * scan.alongY), vec3f(scan.atFirst)) * (1.0 / f32(abs(triangle.area)));
  // The shares of a sliver are large, so only the differences between its corners go through them.
  let near = vec3f(nearnesses[corners.x], nearnesses[corners.y], nearnesses[corners.z]);
  let toNearness = (near - near.x) * toShares + vec3f(0.0, 0.0, near.x);
  let toUv = uvs * toShares;
  let inPixel = mat2x4f(vec4f(sampleX()), vec4f(sampleY())) * (1.0 / f32(PIXEL));
  let nearnessInPixel = toNearness.x * select(inPixel[0], 1.0 - inPixel[0], SWIFTSHADER) + toNearness.y * inPixel[1] + toNearness.z;
  let width = i32(frame.size.x);

  var step = nextPixel(scan, vec2i(-1, 0));
  loop {
    let covered = coverage(scan, step) >= vec4i();
    let counted = select(vec4f(), vec4f(1.0), covered);
    let shares = toShares * vec3f(vec2f(step) + counted * inPixel / max(dot(counted, vec4f(1.0)), 1.0), 1.0);
    var color = saturate(colors * shares * tint);
    if has(TEXTURED) {
      color *= textureSampleGrad(colorPicture, colorSampler, toUv * vec3f(vec2f(step) + 0.5, 1.0), toUv[0], toUv[1]).rgb;
    }
    if !has(UNLIT) {
      var normal = face;
      if !has(FLAT) { normal = f32(side * member.winding) * normalize(shape * shares); }
      var position = member.centre;
      if has(POINT_LIGHTS | SHADOWED) { position = surfaceAt(triangle, shares, member, line); }
      color = cluster.emissive + phong(color, cluster.specular.rgb, cluster.specular.w, position, normal, view);
    }
    let nearness = clamp(dot(toNearness.xy, vec2f(step)) + nearnessInPixel, vec4f(1.0), vec4f(65535.0));
    let words = (wholeBits(nearness) << vec4u(16u)) | packColor(toSrgb(color));
    let index = 4u * u32((scan.first.y + step.y) * width + scan.first.x + step.x);
    if covered.x { atomicMax(&samples[index], words.x); }
    if covered.y { atomicMax(&samples[index + 1u], words.y); }
    if covered.z { atomicMax(&samples[index + 2u], words.z); }
    if covered.w { atomicMax(&samples[index + 3u], words.w); }
    step = nextPixel(scan, step);
    continuing { break if step.y > scan.reach.y; }
  }
}

fn markTiles(firstPixel: vec2i, lastPixel: vec2i) {
  let first = max(firstPixel, vec2i());
  let last = min(lastPixel, vec2i(frame.size) - 1);
  if any(first > last) { return; }
  for (var row = u32(first.y) / TILE; row <= u32(last.y) / TILE; row++) {
    for (var column = u32(first.x) / TILE; column <= u32(last.x) / TILE; column++) {
      atomicStore(&tiles[row * tilesAcross() + column], 1u);
    }
  }
}

// The first header from `start` on whose cluster this dispatch draws, or `end`.
fn nextCluster(start: u32, end: u32) -> u32 {
  var header = start;
  while header < end && models[header + 1u].x != selection.kind { header += 2u; }
  return header;
}

fn loadCluster(header: u32, detail: u32) -> Cluster {
  let ranges = models[header];
  let material = detail + models[header + 1u].y;
  let specular = bitcast<vec4f>(models[material]);
  return Cluster(detail + ranges.x, ranges.y, detail + ranges.z, ranges.w, specular, bitcast<vec3f>(models[material + 1u].xyz));
}

// Loops test at their ends where they can: a device that runs lanes in step may run a body for the test alone.
@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) team: vec3u, @builtin(num_workgroups) teams: vec3u, @builtin(local_invocation_index) thread: u32) {
  let line = nearnessLine();
  var keptBefore = 0u;
  for (var slot = team.x; slot < smallList.count; slot += teams.x) {
    let member = smallList.entries[slot];
    let end = member.clusters + 1u + 2u * models[member.clusters].x;
    var header = nextCluster(member.clusters + 1u, end);
    if header == end || (selection.detail != 0u && selection.detail != member.detail) { continue; }
    let tint = paletteVector(member.firstEntry).rgb;
    let view = towardsEye(member.centre);
    // The first and last pixel that this thread drew on.
    var drawn = vec4i(0x10000, 0x10000, -0x10000, -0x10000);
    loop {
      let cluster = loadCluster(header, member.detail);
      for (var vertex = thread; vertex < cluster.vertexCount; vertex += THREADS) {
        projectVertex(cluster, vertex, member, line);
      }
      workgroupBarrier();
      for (var index = thread; index < cluster.triangleCount; index += THREADS) {
        let word = models[cluster.triangles + index / 4u][index % 4u];
        let triangle = placeTriangle(word);
        let shows = select(triangle.area * member.winding, abs(triangle.area), has(TWO_SIDED)) > 0;
        if shows & (triangle.first.x <= triangle.last.x) { kept[atomicAdd(&keptTotal, 1u) - keptBefore] = word; }
      }
      workgroupBarrier();
      let keptCount = atomicLoad(&keptTotal) - keptBefore;
      keptBefore += keptCount;
      var index = thread;
      if index < keptCount {
        loop {
          let triangle = placeTriangle(kept[index]);
          drawTriangle(cluster, triangle, member, tint, view, line);
          drawn = vec4i(min(drawn.xy, triangle.first), max(drawn.zw, triangle.last));
          index += THREADS;
          continuing { break if index >= keptCount; }
        }
      }
      workgroupBarrier();
      header = nextCluster(header + 2u, end);
      continuing { break if header == end; }
    }
    markTiles(member.origin + drawn.xy, member.origin + drawn.zw);
  }
}
