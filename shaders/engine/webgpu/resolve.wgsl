// A thread for each member of each block.
import package::engine::movement::block::loadBlock;
import package::engine::movement::resolve::resolvePlacement;

@group(0) @binding(12) var<storage, read_write> resolved: array<vec4u>;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) thread: vec3u) {
  let block = loadBlock(thread.y);
  if thread.x >= block.count { return; }
  let rows = resolvePlacement(block, thread.x);
  let first = block.placementTarget + 4u * thread.x;
  resolved[first] = rows[0];
  resolved[first + 1u] = rows[1];
  resolved[first + 2u] = rows[2];
  resolved[first + 3u] = rows[3];
}
