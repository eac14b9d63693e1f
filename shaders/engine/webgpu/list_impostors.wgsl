// A thread for each place in the members' array: lists the member there in its bucket, if it is an impostor.
import package::engine::webgpu::impostor_marks::marks;

// Each is a member and its sheet's row.
@group(0) @binding(12) var<storage, read_write> impostors: array<vec2u>;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) thread: vec3u) {
  if thread.x >= arrayLength(&marks.members) { return; }
  let mark = marks.members[thread.x];
  if mark != 0u { impostors[atomicAdd(&marks.counts[mark >> 16u], 1u)] = vec2u(thread.x, mark & 0xffffu); }
}
