// One pass of a merge sort: each entry finds its place among those of the neighbouring sorted stretch.
import package::engine::webgpu::seen::{Seen, placeOf, seen, seenCount};

// The length of the stretches that are sorted already, a power of two.
@group(0) @binding(12) var<uniform> width: u32;
@group(0) @binding(13) var<storage, read_write> merged: array<Seen>;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) thread: vec3u) {
  let place = thread.x;
  if place >= seenCount { return; }
  let own = place & ~(width - 1u);
  let other = min(own ^ width, seenCount);
  let othersBefore = placeOf(seen[place], other, min(other + width, seenCount)) - other;
  merged[(own & ~width) + (place - own) + othersBefore] = seen[place];
}
