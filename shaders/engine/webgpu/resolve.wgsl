// A thread for each member of each block.
import package::engine::movement::block::loadBlock;
import package::engine::movement::resolve::resolveMember;

@group(0) @binding(12) var<storage, read_write> resolved: array<vec4u>;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) thread: vec3u) {
  let block = loadBlock(thread.y);
  if thread.x >= block.count { return; }
  let rows = resolveMember(thread.y, thread.x);
  let first = block.placementTarget + 4u * thread.x;
  resolved[first] = rows[0];
  resolved[first + 1u] = rows[1];
  resolved[first + 2u] = rows[2];
  resolved[first + 3u] = rows[3];
  if block.animations == 0u { return; }
  let animation = block.animationTarget + 3u * thread.x;
  resolved[animation] = rows[4];
  resolved[animation + 1u] = rows[5];
  resolved[animation + 2u] = rows[6];
}
