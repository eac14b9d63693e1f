// The cluster of triangles that a workgroup of the compute rasteriser has in hand, skinned and projected.
import package::engine::affine::{transformNormal, transformPoint};
import package::engine::mesh::vertex::{Vertex, unpackVertex};
import package::engine::features::{FLAT, MORPHED, VARIED, has};
import package::engine::frame::{frame, toPixels};
import package::engine::material::{Material, unpackMaterial};
import package::engine::model::models;
import package::engine::mesh::part_look::{appearanceOf, lookOf, recolored};
import package::engine::mesh::skin::{Offsets, morphOffsets, skinTransform};
import package::render::webgpu::samples::depthMeasure;
import package::render::webgpu::scan::{PIXEL, Triangle, toTriangle};
import package::engine::webgpu::small_member::SmallMember;

// The device's subgroup size. Threads that already run in step lose no time at a barrier.
override THREADS: u32;
const MOST_VERTICES = 128u;
const MOST_TRIANGLES = 192u;

// x and y in 16 bits each.
var<workgroup> places: array<u32, MOST_VERTICES>;
var<workgroup> nearnesses: array<f32, MOST_VERTICES>;
// The normal, or for flat shading the position.
var<workgroup> shapes: array<vec3f, MOST_VERTICES>;
// The words of the triangles that may show.
var<workgroup> kept: array<u32, MOST_TRIANGLES>;

struct Cluster {
  // Four rows a vertex, as src/engine/pack/mesh/vertex-layout.ts has it.
  vertices: u32,
  vertexCount: u32,
  // A word a triangle, with a byte for each corner.
  triangles: u32,
  triangleCount: u32,
  material: Material,
}

fn loadCluster(header: u32, detail: u32) -> Cluster {
  let ranges = models[header];
  let at = detail + models[header + 1u].y;
  let unpacked = unpackMaterial(bitcast<vec4f>(models[at]), bitcast<vec4f>(models[at + 1u]), bitcast<vec4f>(models[at + 2u]));
  return Cluster(detail + ranges.x, ranges.y, detail + ranges.z, ranges.w, unpacked);
}

fn vertexOf(cluster: Cluster, vertex: u32) -> Vertex {
  let at = cluster.vertices + 4u * vertex;
  return unpackVertex(models[at], models[at + 1u], models[at + 2u], models[at + 3u]);
}

fn projectVertex(cluster: Cluster, vertex: u32, member: SmallMember, line: vec2f) {
  let in = vertexOf(cluster, vertex);
  let transform = skinTransform(member.firstEntry, in.entries, in.weights);
  var offsets = Offsets();
  if has(MORPHED) { offsets = morphOffsets(member.firstEntry, in.morphList); }
  let position = transformPoint(transform, in.position + offsets.position);
  let place = vec2i(round((toPixels(position) - vec2f(member.origin)) * f32(PIXEL)));
  places[vertex] = (u32(place.x) & 0xffffu) | (u32(place.y) << 16u);
  // The triangles of a hidden part have no area.
  if has(VARIED) { if lookOf(appearanceOf(member.firstEntry), in).isHidden { places[vertex] = 0u; } }
  nearnesses[vertex] = line.x + line.y * depthMeasure(dot(position, frame.forward));
  var shape = position;
  if !has(FLAT) { shape = transformNormal(transform, in.normal.xyz + offsets.normal).xyz; }
  shapes[vertex] = shape;
}

fn placeTriangle(word: u32) -> Triangle {
  let corners = (vec3u(word) >> vec3u(0u, 8u, 16u)) & vec3u(255u);
  let packed = bitcast<vec3i>(vec3u(places[corners.x], places[corners.y], places[corners.z]));
  return toTriangle(corners, (packed << vec3u(16u)) >> vec3u(16u), packed >> vec3u(16u));
}

fn cornerColors(cluster: Cluster, corners: vec3u, member: SmallMember) -> mat3x3f {
  let colors = mat3x3f(vertexOf(cluster, corners.x).color.rgb, vertexOf(cluster, corners.y).color.rgb, vertexOf(cluster, corners.z).color.rgb);
  if !has(VARIED) { return colors; }
  let look = lookOf(appearanceOf(member.firstEntry), vertexOf(cluster, corners.x));
  return mat3x3f(recolored(look, colors[0]), recolored(look, colors[1]), recolored(look, colors[2]));
}

fn cornerUvs(cluster: Cluster, corners: vec3u) -> mat3x2f {
  return mat3x2f(vertexOf(cluster, corners.x).uvs.xy, vertexOf(cluster, corners.y).uvs.xy, vertexOf(cluster, corners.z).uvs.xy);
}
