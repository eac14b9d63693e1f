// Moves what the compute rasteriser drew into the frame, and empties its buffer for the next one.
// A pixel's samples go in with their mean colour and depth, so the depth test still decides for each.
// Fog is added here, because a sample has no room for alpha.
import package::frame::{frame, pointAt};
import package::scenery::fogged;
import package::webgpu::samples::{depthAt, nearnessLine, span};

@group(0) @binding(13) var<storage, read_write> samples: array<u32>;

struct Corner {
  @builtin(position) position: vec4f,
  @location(0) @interpolate(flat) line: vec2f,
}

// One triangle over the span.
@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Corner {
  let topLeft = frame.size - vec2f(span.corners.xy);
  let pixel = mix(topLeft, max(topLeft, vec2f(span.corners.zw)), 2.0 * vec2f(vec2u(index & 1u, index >> 1u)));
  return Corner(vec4f((pixel / frame.size - 0.5) * vec2f(2.0, -2.0), 0.0, 1.0), nearnessLine());
}

struct Fragment {
  @location(0) color: vec4f,
  @builtin(frag_depth) depth: f32,
  @builtin(sample_mask) mask: u32,
}

// A device may clip the triangle into several, which share the pixels on their edges. Each takes only the
// samples that it covers, so that it does not empty another's.
@fragment
fn fragment(in: Corner, @builtin(sample_mask) coverage: u32) -> Fragment {
  let index = 4u * (u32(in.position.y) * u32(frame.size.x) + u32(in.position.x));
  var words = vec4u();
  if (coverage & 1u) != 0u { words.x = samples[index]; }
  if (coverage & 2u) != 0u { words.y = samples[index + 1u]; }
  if (coverage & 4u) != 0u { words.z = samples[index + 2u]; }
  if (coverage & 8u) != 0u { words.w = samples[index + 3u]; }
  if all(words == vec4u()) { return Fragment(); }
  if words.x != 0u { samples[index] = 0u; }
  if words.y != 0u { samples[index + 1u] = 0u; }
  if words.z != 0u { samples[index + 2u] = 0u; }
  if words.w != 0u { samples[index + 3u] = 0u; }

  let covered = min(words, vec4u(1u));
  let share = 1.0 / f32(dot(covered, vec4u(1u)));
  let sums = vec4u(
    dot((words >> vec4u(11u)) & vec4u(31u), vec4u(1u)),
    dot((words >> vec4u(5u)) & vec4u(63u), vec4u(1u)),
    dot(words & vec4u(31u), vec4u(1u)),
    dot(words >> vec4u(16u), vec4u(1u)),
  );
  let means = vec4f(sums) * share;
  let depth = depthAt(means.w, in.line);
  let clip = frame.viewProjection * vec4f(frame.forward * depth, 1.0);
  let color = fogged(means.rgb / vec3f(31.0, 63.0, 31.0), pointAt(in.position.xy, depth));
  return Fragment(color, clip.z / clip.w, dot(covered, vec4u(1u, 2u, 4u, 8u)));
}
