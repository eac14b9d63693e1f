// A thread for each indirect draw: gives it one group of its chunk's members, if there is one left.
import package::engine::model::models;
import package::engine::webgpu::detail::loadLevel;
import package::engine::webgpu::seen::{SMALL, listRange, groupStart, seen};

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
  // The members that it stands for, whichever rasteriser draws them.
  memberCount: u32,
  // The chunk: which of a list's members it has, and where their palettes start.
  list: u32,
  skip: u32,
  count: u32,
  chunkEntry: u32,
  // Its round, and its first thread in that round's pose pass.
  round: u32,
  firstThread: u32,
  detail: u32,
  batch: u32,
  // How many of the chunk's groups earlier draws take.
  groupsBefore: u32,
}

@group(0) @binding(12) var<storage, read_write> draws: array<Draw>;
// The workgroups of each round's pose pass. Cleared before each frame.
@group(0) @binding(13) var<storage, read_write> poseSizes: array<array<atomic<u32>, 3>>;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) thread: vec3u) {
  if thread.x >= arrayLength(&draws) { return; }
  var draw = draws[thread.x];
  let range = listRange(draw.list);
  let chunkStart = min(range.x + draw.skip, range.y);
  let chunkEnd = min(chunkStart + draw.count, range.y);
  if chunkEnd > chunkStart {
    atomicMax(&poseSizes[draw.round][0], (draw.firstThread + chunkEnd - chunkStart + 63u) / 64u);
    atomicStore(&poseSizes[draw.round][1], 1u);
    atomicStore(&poseSizes[draw.round][2], 1u);
  }
  var start = chunkStart;
  var end = chunkStart;
  for (var taken = 0u; taken <= draw.groupsBefore; taken++) {
    start = end;
    if start < chunkEnd { end = groupStart(seen[start].group + 1u, start, chunkEnd); }
  }
  let group = select(0u, seen[start].group, start < end);
  let indices = models[loadLevel(draw.detail, group % SMALL).ranges + draw.batch];
  draw.firstIndex = indices.x;
  draw.indexCount = indices.y;
  draw.memberCount = end - start;
  draw.instanceCount = select(end - start, 0u, (group & SMALL) != 0u && indices.z != 0u);
  draw.firstEntry = draw.chunkEntry + (start - chunkStart) * draw.stride;
  draws[thread.x] = draw;
}
