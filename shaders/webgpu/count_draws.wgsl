// A thread for each indirect draw: fills in how many members it has this frame.
import package::webgpu::seen::crowdRange;

struct Draw {
  // The arguments of drawIndexedIndirect.
  indexCount: u32,
  instanceCount: u32,
  firstIndex: u32,
  baseVertex: u32,
  firstInstance: u32,
  // The vertex shader's `run`.
  firstEntry: u32,
  stride: u32,
  // The chunk of the crowd's seen members that it draws.
  crowd: u32,
  skip: u32,
  count: u32,
}

@group(0) @binding(12) var<storage, read_write> draws: array<Draw>;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) thread: vec3u) {
  if thread.x >= arrayLength(&draws) { return; }
  let draw = draws[thread.x];
  let range = crowdRange(draw.crowd);
  draws[thread.x].instanceCount = clamp(range.y - range.x, draw.skip, draw.skip + draw.count) - draw.skip;
}
