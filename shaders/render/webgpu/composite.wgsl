// Moves what the compute rasteriser drew into the frame, and empties its buffer for the next one.
// A pixel's samples go in with their mean colour and depth, so the depth test still decides for each.
// Fog is added here, because a sample has no room for alpha.
import package::engine::frame::{frame, pointAt};
import package::render::scenery::fogged;
import package::render::webgpu::samples::{TILE, depthAt, nearnessLine, tilesAcross};

@group(0) @binding(12) var<storage> tiles: array<u32>;
@group(0) @binding(13) var<storage, read_write> samples: array<u32>;

struct Corner {
  @builtin(position) position: vec4f,
  @location(0) @interpolate(flat) line: vec2f,
}

// Two triangles for each tile, which have no area unless it was drawn on.
@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Corner {
  let tile = index / 6u;
  let corner = index % 3u + (index / 3u) % 2u;
  let place = vec2u(tile % tilesAcross(), tile / tilesAcross()) + tiles[tile] * vec2u(corner & 1u, corner >> 1u);
  return Corner(vec4f((vec2f(place * TILE) / frame.size - 0.5) * vec2f(2.0, -2.0), 0.0, 1.0), nearnessLine());
}

struct Fragment {
  @location(0) color: vec4f,
  @builtin(frag_depth) depth: f32,
  @builtin(sample_mask) mask: u32,
}

fn sum(values: vec4u) -> u32 {
  return values.x + values.y + values.z + values.w;
}

// Triangles share the pixels on their edges. Each takes only the samples that it covers, so that it does not
// empty another's.
@fragment
fn fragment(in: Corner, @builtin(sample_mask) coverage: u32) -> Fragment {
  let index = 4u * u32(dot(vec2i(in.position.xy), vec2i(1, i32(frame.size.x))));
  var words = vec4u();
  if (coverage & 1u) != 0u { words.x = samples[index]; samples[index] = 0u; }
  if (coverage & 2u) != 0u { words.y = samples[index + 1u]; samples[index + 1u] = 0u; }
  if (coverage & 4u) != 0u { words.z = samples[index + 2u]; samples[index + 2u] = 0u; }
  if (coverage & 8u) != 0u { words.w = samples[index + 3u]; samples[index + 3u] = 0u; }

  let covered = min(words, vec4u(1u));
  let sums = vec4u(sum(words & vec4u(0xf800u)), sum(words & vec4u(0x7e0u)), sum(words & vec4u(0x1fu)), sum(words >> vec4u(16u)));
  let means = vec4f(sums) / f32(max(sum(covered), 1u));
  let depth = depthAt(means.w, in.line);
  let clip = frame.viewProjection * vec4f(frame.forward * depth, 1.0);
  let color = fogged(means.rgb * (1.0 / vec3f(0xf800, 0x7e0, 0x1f)), pointAt(in.position.xy, depth));
  return Fragment(color, clip.z / clip.w, sum(covered << vec4u(0u, 1u, 2u, 3u)));
}
