// Draws small members. A triangle about the size of a pixel costs the GPU's own rasteriser far more than the
// few samples that it covers. Here a workgroup takes a member, one cluster of triangles at a time: it skins
// the vertices, drops the triangles that face away or miss every sample, and shades what is left once a
// pixel, as draw.wgsl would.
import package::engine::color::toSrgb;
import package::engine::features::{FLAT, POINT_LIGHTS, SHADOWED, TWO_SIDED, has};
import package::engine::frame::{frame, pointAt};
import package::engine::model::models;
import package::render::shading::shade;
import package::render::shadows::ignoresShadows;
import package::render::surface::{plainSurface, towardsEye, withNormalTurn};
import package::render::textures::{COLOR_SLOT, colorPicture, colorSampler, hasTexture};
import package::engine::mesh::skin::paletteVector;
import package::render::webgpu::cluster::{Cluster, THREADS, cornerColors, cornerUvs, kept, loadCluster, nearnesses, placeTriangle, projectVertex, shapes};
import package::render::webgpu::mip_order::{byMip, mipLevel, orderByMip};
import package::render::webgpu::samples::{TILE, depthAt, nearnessLine, packSamples, tilesAcross};
import package::render::webgpu::scan::{PIXEL, SAMPLE_X, SAMPLE_Y, Triangle, coverage, nextPixel, startScan};
import package::engine::webgpu::small_member::SmallMember;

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

@group(0) @binding(11) var<storage, read_write> tiles: array<atomic<u32>>;
@group(0) @binding(12) var<storage> smallList: SmallList;
@group(0) @binding(13) var<storage, read_write> samples: array<atomic<u32>>;
@group(0) @binding(14) var<uniform> selection: Selection;

// It only counts up, so that no thread has to wait for it to be reset.
var<workgroup> keptTotal: atomic<u32>;

// The point of a triangle that has these shares of its corners.
fn positionAt(triangle: Triangle, shares: vec3f, member: SmallMember, line: vec2f) -> vec3f {
  let corners = triangle.corners;
  let nearness = dot(shares, vec3f(nearnesses[corners.x], nearnesses[corners.y], nearnesses[corners.z]));
  let place = shares * mat2x3f(vec3f(triangle.x), vec3f(triangle.y));
  return pointAt(vec2f(member.origin) + place / f32(PIXEL), depthAt(nearness, line));
}

fn drawTriangle(cluster: Cluster, triangle: Triangle, mip: f32, member: SmallMember, tint: vec3f, view: vec3f, line: vec2f) {
  let corners = triangle.corners;
  let colors = cornerColors(cluster, corners, member);
  let shape = mat3x3f(shapes[corners.x], shapes[corners.y], shapes[corners.z]);
  let side = sign(triangle.area);
  let face = f32(side) * normalize(cross(normalize(shape[1] - shape[0]), normalize(shape[2] - shape[0])));
  let scan = startScan(triangle, member.origin);
  // From steps after the first pixel, and 1, to a point's shares of the corners.
  let toShares = mat3x3f(vec3f(PIXEL * scan.alongX), vec3f(PIXEL * scan.alongY), vec3f(scan.atFirst)) * (1.0 / f32(abs(triangle.area)));
  // The shares of a sliver are large, so only the differences between its corners go through them.
  let near = vec3f(nearnesses[corners.x], nearnesses[corners.y], nearnesses[corners.z]);
  let toNearness = (near - near.x) * toShares + vec3f(0.0, 0.0, near.x);
  let toUv = cornerUvs(cluster, corners) * toShares;
  // Firefox fails to compile a shader that takes a column of a constant matrix.
  let acrossPixel = vec4f(SAMPLE_X) / f32(PIXEL);
  let downPixel = vec4f(SAMPLE_Y) / f32(PIXEL);
  let inPixel = mat2x4f(acrossPixel, downPixel);
  let nearnessInPixel = toNearness.x * acrossPixel + toNearness.y * downPixel + toNearness.z;
  let width = i32(frame.size.x);

  var step = nextPixel(scan, vec2i(-1, 0));
  loop {
    let covered = coverage(scan, step) >= vec4i();
    let counted = select(vec4f(), vec4f(1.0), covered);
    let shares = toShares * vec3f(vec2f(step) + counted * inPixel / max(dot(counted, vec4f(1.0)), 1.0), 1.0);
    var normal = face;
    if !has(FLAT) { normal = f32(side * member.winding) * normalize(shape * shares); }
    var position = member.centre;
    if has(POINT_LIGHTS | SHADOWED) { position = positionAt(triangle, shares, member, line); }
    var surface = plainSurface(cluster.material, vec4f(saturate(colors * shares * tint), 1.0), position, normal, view);
    @if(IBL) if !has(FLAT) { surface.roughness = withNormalTurn(surface.roughness, shape * toShares[0], shape * toShares[1]); }
    if hasTexture(COLOR_SLOT) {
      surface.color *= textureSampleLevel(colorPicture, colorSampler, toUv * vec3f(vec2f(step) + 0.5, 1.0), mip).rgb;
    }
    let words = packSamples(dot(toNearness.xy, vec2f(step)) + nearnessInPixel, toSrgb(shade(surface)));
    let index = 4u * u32((scan.first.y + step.y) * width + scan.first.x + step.x);
    if covered.x { atomicMax(&samples[index], words.x); }
    if covered.y { atomicMax(&samples[index + 1u], words.y); }
    if covered.z { atomicMax(&samples[index + 2u], words.z); }
    if covered.w { atomicMax(&samples[index + 3u], words.w); }
    step = nextPixel(scan, step);
    continuing { break if step.y > scan.steps.y; }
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

// Loops test at their ends where they can: a device that runs lanes in step may run a body for the test alone.
@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(num_workgroups) workgroups: vec3u, @builtin(local_invocation_index) thread: u32) {
  let line = nearnessLine();
  var keptBefore = 0u;
  for (var slot = group.x; slot < smallList.count; slot += workgroups.x) {
    let member = smallList.entries[slot];
    let end = member.clusters + 1u + 2u * models[member.clusters].x;
    var header = nextCluster(member.clusters + 1u, end);
    if header == end || (selection.detail != 0u && selection.detail != member.detail) { continue; }
    let tint = paletteVector(member.firstEntry).rgb;
    let view = towardsEye(member.centre);
    @if(FULL) ignoresShadows = member.ignoresShadows != 0u;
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
      if hasTexture(COLOR_SLOT) { orderByMip(cluster, keptCount, thread); }
      var index = thread;
      if index < keptCount {
        loop {
          let word = select(kept[index], byMip[index], hasTexture(COLOR_SLOT));
          let triangle = placeTriangle(word);
          drawTriangle(cluster, triangle, mipLevel(word), member, tint, view, line);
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
