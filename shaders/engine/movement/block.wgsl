// The movement array holds a block for each crowd that has a movement: a copy of its plain records, and all that moves
// it besides. src/engine/movement/resolve-pass.ts lays it out. It is bound as `members` while it is resolved, and beside
// them when layers are posed.
import package::engine::member::{Animation, memberWords, toAnimation};
import package::engine::webgl2::texels::texelAt;

@if(LAYERED && !WEBGL2) @group(0) @binding(15) var<storage> movements: array<vec4u>;
@if(LAYERED && WEBGL2) @group(0) @binding(15) var movements: texture_2d<u32>;

fn blockWords(row: u32) -> vec4u {
  @if(!LAYERED) return memberWords(row);
  @if(LAYERED && !WEBGL2) return movements[row];
  @if(LAYERED && WEBGL2) return textureLoad(movements, texelAt(row), 0);
}

fn blockFloats(row: u32) -> vec4f {
  return bitcast<vec4f>(blockWords(row));
}

// The array starts with one of these for each block. The fields from `placements` on are the rows at which its
// sections start, and 0 for those that it lacks.
struct Block {
  count: u32,
  firstMember: u32,
  // The rows of the members' array at which the crowd's records start, and how many rows that array has.
  placementTarget: u32,
  animationTarget: u32,
  targetRows: u32,
  placements: u32,
  routes: u32,
  points: u32,
  ground: u32,
  animations: u32,
  clips: u32,
  blends: u32,
  blendClips: u32,
  @size(12) layerTable: u32,
  // Each layer's `Animation` records.
  layers: array<u32, 8>,
}

const BLOCK_ROWS = 6u;

fn loadBlock(index: u32) -> Block {
  let a = blockWords(BLOCK_ROWS * index);
  let b = blockWords(BLOCK_ROWS * index + 1u);
  let c = blockWords(BLOCK_ROWS * index + 2u);
  let d = blockWords(BLOCK_ROWS * index + 3u);
  return Block(a.x, a.y, a.z, a.w, b.x, b.y, b.z, b.w, c.x, c.y, c.z, c.w, d.x, d.y, array<u32, 8>());
}

// `loadBlock` leaves these out.
fn layerRecords(index: u32, layer: u32) -> u32 {
  return blockWords(BLOCK_ROWS * index + 4u + layer / 4u)[layer % 4u];
}

// One member's record, among those that start at a row.
fn animationIn(records: u32, member: u32) -> Animation {
  let first = records + 3u * member;
  return toAnimation(blockWords(first), blockWords(first + 1u), blockWords(first + 2u));
}
