// Draws small members. A triangle about the size of a pixel costs the GPU's own rasteriser far more than the
// few samples that it covers. Here a workgroup takes a member, one cluster of triangles at a time: it skins
// the vertices, drops the triangles that face away or miss every sample, and shades what is left at pixel
// centres, as draw.wgsl would.
import package::affine::{transformNormal, transformPoint};
import package::color::toSrgb;
import package::features::{FLAT, SHINY, SKINNED, TEXTURED, TWO_SIDED, UNLIT};
import package::frame::{frame, toPixels};
import package::model::models;
import package::phong::{phong, towardsEye};
import package::skin::{paletteVector, skinTransform};
import package::webgpu::samples::{depthMeasure, nearnessLine};
import package::webgpu::small_member::SmallMember;

struct SmallList {
  count: u32,
  entries: array<SmallMember>,
}

// Which clusters a dispatch draws: all that have no picture, or those of one batch.
struct Selection {
  detail: u32,
  // The batch plus one, or 0.
  picture: u32,
}

@group(0) @binding(6) var colorPicture: texture_2d<f32>;
@group(0) @binding(8) var colorSampler: sampler;
@group(0) @binding(12) var<storage> smallList: SmallList;
@group(0) @binding(13) var<storage, read_write> samples: array<atomic<u32>>;
@group(0) @binding(14) var<uniform> selection: Selection;

// Two of the device's subgroups.
override THREADS: u32;
const MOST_VERTICES = 256u;
const MOST_TRIANGLES = 512u;

// Places are in sixteenths of a pixel. These are the standard ones of four samples.
const PIXEL = 16;
const SAMPLE_X = vec4i(6, 14, 2, 10);
const SAMPLE_Y = vec4i(2, 6, 10, 14);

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
  features: u32,
  // Two rows: `Material` in phong.wgsl.
  material: u32,
}

fn projectVertex(cluster: Cluster, vertex: u32, member: SmallMember, line: vec2f) {
  let at = cluster.vertices + 4u * vertex;
  var entries = vec4u(models[at + 2u].w & 0xffffu);
  var weights = vec4f(1.0, 0.0, 0.0, 0.0);
  let isSkinned = (cluster.features & SKINNED) != 0u;
  if isSkinned {
    entries = (vec4u(vec2u(models[at + 2u].w), vec2u(models[at + 3u].x)) >> vec4u(0u, 16u, 0u, 16u)) & vec4u(0xffffu);
    weights = vec4f(unpack2x16unorm(models[at + 3u].y), unpack2x16unorm(models[at + 3u].z));
  }
  let transform = skinTransform(member.firstEntry, entries, weights, isSkinned);
  let position = transformPoint(transform, bitcast<vec3f>(models[at].xyz));
  let place = vec2i(round((toPixels(position) - vec2f(member.origin)) * f32(PIXEL)));
  places[vertex] = (u32(place.x) & 0xffffu) | (u32(place.y) << 16u);
  nearnesses[vertex] = line.x + line.y * depthMeasure(dot(position, frame.forward));
  var shape = position;
  if (cluster.features & FLAT) == 0u {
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
  let left = (min(x.x, min(x.y, x.z)) + (PIXEL - 1 - SAMPLE_X)) >> vec4u(4u);
  let right = (max(x.x, max(x.y, x.z)) - SAMPLE_X) >> vec4u(4u);
  let top = (min(y.x, min(y.y, y.z)) + (PIXEL - 1 - SAMPLE_Y)) >> vec4u(4u);
  let bottom = (max(y.x, max(y.y, y.z)) - SAMPLE_Y) >> vec4u(4u);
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

// Each sample rounds another way, which gives a pixel two more bits of each colour.
fn packColor(srgb: vec3f) -> vec4u {
  let rounding = vec4f(0.125, 0.625, 0.875, 0.375);
  let red = vec4u(srgb.r * 31.0 + rounding);
  let green = vec4u(srgb.g * 63.0 + rounding);
  return (red << vec4u(11u)) | (green << vec4u(5u)) | vec4u(srgb.b * 31.0 + rounding);
}

// Zeroes the words of samples that something nearer has taken already, which saves shading them.
fn unhidden(index: u32, words: vec4u) -> vec4u {
  var taken = vec4u();
  if words.x != 0u { taken.x = atomicLoad(&samples[index]); }
  if words.y != 0u { taken.y = atomicLoad(&samples[index + 1u]); }
  if words.z != 0u { taken.z = atomicLoad(&samples[index + 2u]); }
  if words.w != 0u { taken.w = atomicLoad(&samples[index + 3u]); }
  return select(vec4u(), words, (words | vec4u(0xffffu)) > taken);
}

fn drawTriangle(cluster: Cluster, triangle: Triangle, member: SmallMember, tint: vec3f) {
  let corners = triangle.corners;
  let side = sign(triangle.area);
  // An edge function for each corner, which is the triangle's `area` there and 0 on the far edge.
  let alongX = side * (triangle.y.zxy - triangle.y.yzx);
  let alongY = side * (triangle.x.yzx - triangle.x.zxy);
  // A sample right on an edge belongs to the triangle only if that is a top or a left edge.
  let lowest = vec3i((alongX << vec3u(16u)) + alongY <= vec3i());
  let inverseArea = 1.0 / f32(abs(triangle.area));
  let nearness = vec3f(nearnesses[corners.x], nearnesses[corners.y], nearnesses[corners.z]) * inverseArea;
  let size = vec2i(frame.size);
  let first = max(triangle.first, -member.origin);
  let last = min(triangle.last, size - 1 - member.origin);

  let at = cluster.vertices + 4u * corners;
  let colors = mat3x3f(colorOf(at.x), colorOf(at.y), colorOf(at.z));
  let view = towardsEye(member.centre);
  var normals = f32(side * member.winding) * mat3x3f(shapes[corners.x], shapes[corners.y], shapes[corners.z]);
  var uvs = mat3x2f();
  if (cluster.features & TEXTURED) != 0u { uvs = mat3x2f(uvOf(at.x), uvOf(at.y), uvOf(at.z)); }
  if (cluster.features & FLAT) != 0u {
    let face = f32(side) * cross(normalize(normals[1] - normals[0]), normalize(normals[2] - normals[0]));
    normals = mat3x3f(face, face, face);
  }
  let specular = bitcast<vec4f>(models[cluster.material]);
  let emissive = bitcast<vec3f>(models[cluster.material + 1u].xyz);

  var next = first;
  loop {
    // Threads go through empty pixels on their own, and meet again to shade.
    var edges = vec3i();
    var words = vec4u();
    var index = 0u;
    while next.y <= last.y && first.x <= last.x {
      edges = alongX * (PIXEL * next.x - triangle.x.yzx) + alongY * (PIXEL * next.y - triangle.y.yzx);
      index = 4u * u32((member.origin.y + next.y) * size.x + member.origin.x + next.x);
      next = select(vec2i(next.x + 1, next.y), vec2i(first.x, next.y + 1), next.x == last.x);
      let a = edges.x + alongX.x * SAMPLE_X + alongY.x * SAMPLE_Y;
      let b = edges.y + alongX.y * SAMPLE_X + alongY.y * SAMPLE_Y;
      let c = edges.z + alongX.z * SAMPLE_X + alongY.z * SAMPLE_Y;
      let covered = ((a - lowest.x) | (b - lowest.y) | (c - lowest.z)) >= vec4i();
      if !any(covered) { continue; }
      let near = vec4f(a) * nearness.x + vec4f(b) * nearness.y + vec4f(c) * nearness.z;
      words = select(vec4u(), bitcast<vec4u>(vec4i(near)) << vec4u(16u), covered);
      if member.looksFirst != 0u { words = unhidden(index, words); }
      if any(words != vec4u()) { break; }
    }
    if all(words == vec4u()) { break; }

    let shares = vec3f(edges + (alongX + alongY) * (PIXEL / 2)) * inverseArea;
    var color = saturate(colors * shares * tint);
    if (cluster.features & TEXTURED) != 0u {
      let perPixel = f32(PIXEL) * inverseArea;
      color *= textureSampleGrad(colorPicture, colorSampler, uvs * shares, uvs * vec3f(alongX) * perPixel, uvs * vec3f(alongY) * perPixel).rgb;
    }
    if (cluster.features & UNLIT) == 0u {
      let shininess = select(0.0, specular.w, (cluster.features & SHINY) != 0u);
      color = emissive + phong(color, specular.rgb, shininess, member.centre, normalize(normals * shares), view);
    }
    let packed = words | packColor(toSrgb(color));
    if words.x != 0u { atomicMax(&samples[index], packed.x); }
    if words.y != 0u { atomicMax(&samples[index + 1u], packed.y); }
    if words.z != 0u { atomicMax(&samples[index + 2u], packed.z); }
    if words.w != 0u { atomicMax(&samples[index + 3u], packed.w); }
  }
}

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) team: vec3u, @builtin(num_workgroups) teams: vec3u, @builtin(local_invocation_index) thread: u32) {
  let line = nearnessLine();
  var keptBefore = 0u;
  for (var slot = team.x; slot < smallList.count; slot += teams.x) {
    let member = smallList.entries[slot];
    if selection.picture != 0u && selection.detail != member.detail { continue; }
    let tint = paletteVector(member.firstEntry).rgb;
    let end = member.clusters + 1u + 2u * models[member.clusters].x;
    for (var header = member.clusters + 1u; header < end; header += 2u) {
      let ranges = models[header];
      let look = models[header + 1u].xyz;
      if look.z != selection.picture { continue; }
      let cluster = Cluster(member.detail + ranges.x, ranges.y, member.detail + ranges.z, ranges.w, look.x, member.detail + look.y);

      for (var vertex = thread; vertex < cluster.vertexCount; vertex += THREADS) {
        projectVertex(cluster, vertex, member, line);
      }
      workgroupBarrier();
      for (var index = thread; index < cluster.triangleCount; index += THREADS) {
        let word = models[cluster.triangles + index / 4u][index % 4u];
        let triangle = placeTriangle(word);
        let shows = triangle.area * member.winding > 0 || (triangle.area != 0 && (cluster.features & TWO_SIDED) != 0u);
        if shows && triangle.first.x <= triangle.last.x { kept[atomicAdd(&keptTotal, 1u) - keptBefore] = word; }
      }
      workgroupBarrier();
      let keptCount = atomicLoad(&keptTotal) - keptBefore;
      for (var index = thread; index < keptCount; index += THREADS) {
        drawTriangle(cluster, placeTriangle(kept[index]), member, tint);
      }
      keptBefore += keptCount;
      workgroupBarrier();
    }
  }
}
