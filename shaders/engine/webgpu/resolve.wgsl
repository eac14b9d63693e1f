// A thread for each member of each block.
import package::engine::movement::block::loadBlock;
import package::engine::movement::resolve::{resolveRecord, targetOf};

@group(0) @binding(12) var<storage, read_write> resolved: array<vec4u>;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) thread: vec3u) {
  let records = targetOf(loadBlock(thread.y));
  if thread.x >= records.z { return; }
  let rows = resolveRecord(thread.y, thread.x);
  let first = records.x + records.y * thread.x;
  resolved[first] = rows[0];
  resolved[first + 1u] = rows[1];
  resolved[first + 2u] = rows[2];
  if records.y == 4u { resolved[first + 3u] = rows[3]; }
}
