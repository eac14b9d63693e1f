// A thread for each seen member: samples its clips, walks its hierarchy and writes its palette.
import package::engine::affine::{compose, transformPoint};
import package::engine::frame::toPixels;
import package::engine::member::{RECEIVES_NO_SHADOW, hasFlag, memberScale, placement};
import package::engine::model::{NONE, bindCount, bindJoint, inverseBind, loadJoint, boundingSphere, openModel};
import package::engine::sample_pose::{currentBlend, firstBindEntry, localTransform, tintEntry, weightsEntry};
import package::engine::webgpu::detail::loadLevel;
import package::engine::webgpu::seen::{SMALL, listRange, seen};
import package::engine::webgpu::small_member::SmallMember;

// Some of a crowd's seen members, as src/engine/chunks.ts plans them.
struct Chunk {
  firstThread: u32,
  // In seen.wgsl. Odd ones are blended, and taken farthest first.
  list: u32,
  skip: u32,
  count: u32,
  model: u32,
  detail: u32,
  binds: u32,
  firstEntry: u32,
  stride: u32,
}

struct SmallList {
  count: atomic<u32>,
  entries: array<SmallMember>,
}

@group(0) @binding(12) var<storage> chunks: array<Chunk>;
@group(0) @binding(13) var<storage, read_write> palette: array<mat3x4f>;
@group(0) @binding(14) var<storage, read_write> smallList: SmallList;

fn chunkOf(thread: u32) -> Chunk {
  var low = 0u;
  var high = arrayLength(&chunks) - 1u;
  while low < high {
    let middle = (low + high + 1u) / 2u;
    if chunks[middle].firstThread <= thread { low = middle; } else { high = middle - 1u; }
  }
  return chunks[low];
}

fn poseMember(member: u32, root: mat3x4f, modelStart: u32, binds: u32, first: u32) {
  let model = openModel(modelStart);
  let blend = currentBlend(model, member);
  palette[first] = tintEntry(member);
  for (var entry = 1u; entry < firstBindEntry(model); entry++) {
    palette[first + entry] = weightsEntry(model, blend, member, entry);
  }

  let firstBind = first + firstBindEntry(model);
  let bindTotal = bindCount(binds);
  let firstFork = firstBind + bindTotal;
  var world = root;
  var bind = 0u;
  for (var index = 0u; bind < bindTotal; index++) {
    let joint = loadJoint(index);
    if joint.parent == NONE {
      world = root;
    } else if joint.parent + 1u != index {
      world = palette[firstFork + joint.parentFork];
    }
    world = compose(world, localTransform(blend, index, joint));
    if joint.fork != NONE { palette[firstFork + joint.fork] = world; }
    for (; bind < bindTotal && bindJoint(binds, bind) == index; bind++) {
      palette[firstBind + bind] = compose(world, inverseBind(binds, bind));
    }
  }
}

fn listSmall(member: u32, root: mat3x4f, detail: u32, level: u32, first: u32) {
  let centre = transformPoint(root, boundingSphere().xyz);
  let scale = memberScale(member);
  let winding = select(1, -1, scale.x * scale.y * scale.z < 0.0);
  let small = SmallMember(centre, winding, vec2i(toPixels(centre)), first, detail, loadLevel(detail, level).clusters, u32(hasFlag(member, RECEIVES_NO_SHADOW)));
  smallList.entries[atomicAdd(&smallList.count, 1u)] = small;
}

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) thread: vec3u) {
  let chunk = chunkOf(thread.x);
  let index = thread.x - chunk.firstThread;
  let rank = chunk.skip + index;
  let range = listRange(chunk.list);
  if index >= chunk.count || range.x + rank >= range.y { return; }
  let place = select(range.x + rank, range.y - 1u - rank, chunk.list % 2u == 1u);
  let first = chunk.firstEntry + index * chunk.stride;
  let member = seen[place].member;
  let root = placement(member);
  poseMember(member, root, chunk.model, chunk.binds, first);
  let group = seen[place].group;
  if (group & SMALL) != 0u { listSmall(member, root, chunk.detail, group % SMALL, first); }
}
