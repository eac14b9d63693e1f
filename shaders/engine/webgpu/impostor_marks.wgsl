// Impostors are blended, so they are drawn farthest first. There may be a million, and so they are not compared, but
// counted into buckets of depth. Culling marks them, count_impostors.wgsl sums the buckets, and list_impostors.wgsl
// puts each in its place.
import package::engine::frame::frame;

const BUCKETS = 8192u;

// Cleared before each view.
struct Marks {
  // Of each bucket, and then the place of its next member.
  counts: array<atomic<u32>, BUCKETS>,
  // For each member: its sheet's row, with its bucket in the top 16 bits. 0 for one that is no impostor.
  members: array<u32>,
}

@group(0) @binding(25) var<storage, read_write> marks: Marks;

// Buckets widen with distance, as pixels do. An orthographic view may end far beyond the scene.
fn depthBucket(point: vec3f) -> u32 {
  let unit = mix(frame.size.y / frame.focalLength, abs(frame.planes[4].w), frame.perspective);
  let pastNear = max(dot(frame.planes[4], vec4f(point, 1.0)), 0.0);
  let share = log2(1.0 + pastNear / unit) / log2(1.0 + (frame.planes[4].w + frame.planes[5].w) / unit);
  return min(u32(f32(BUCKETS) * (1.0 - share)), BUCKETS - 1u);
}

fn markImpostor(member: u32, sheet: u32, point: vec3f) {
  let bucket = depthBucket(point);
  atomicAdd(&marks.counts[bucket], 1u);
  marks.members[member] = sheet | (bucket << 16u);
}
