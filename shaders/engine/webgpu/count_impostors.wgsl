// One workgroup: turns the buckets' counts into their starts, and fills in the impostors' draw.
import package::engine::webgpu::impostor_marks::{BUCKETS, marks};

// As in shaders/engine/impostors/quad.wgsl.
const QUADS_AN_INSTANCE = 512u;
const THREADS = 64u;

struct ImpostorDraw {
  // The arguments of drawIndexedIndirect.
  indexCount: u32,
  instanceCount: u32,
  firstIndex: u32,
  baseVertex: u32,
  firstInstance: u32,
  // The vertex shader's `run`.
  @align(16) first: u32,
  count: u32,
  speckModel: u32,
  speckClass: u32,
}

@group(0) @binding(12) var<storage, read_write> impostorDraw: ImpostorDraw;

var<workgroup> sums: array<u32, THREADS>;

@compute @workgroup_size(THREADS)
fn main(@builtin(local_invocation_index) thread: u32) {
  let first = thread * (BUCKETS / THREADS);
  let end = first + BUCKETS / THREADS;
  var sum = 0u;
  for (var bucket = first; bucket < end; bucket++) { sum += atomicLoad(&marks.counts[bucket]); }
  sums[thread] = sum;
  workgroupBarrier();
  var start = 0u;
  for (var before = 0u; before < thread; before++) { start += sums[before]; }
  for (var bucket = first; bucket < end; bucket++) { start += atomicExchange(&marks.counts[bucket], start); }
  if thread == THREADS - 1u {
    let instances = (start + QUADS_AN_INSTANCE - 1u) / QUADS_AN_INSTANCE;
    impostorDraw = ImpostorDraw(6u * min(start, QUADS_AN_INSTANCE), instances, 0u, 0u, 0u, 0u, start, 0u, 0u);
  }
}
