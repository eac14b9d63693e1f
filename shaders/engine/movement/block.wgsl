// The movement array holds a block for each crowd that has a movement: a copy of its plain records, and all that moves
// it besides. src/engine/movement/resolve-pass.ts lays it out, and binds it as `members` while it is resolved.
import package::engine::member::memberWords;

// The array starts with one of these for each block. The fields from `placements` on are the rows at which its
// sections start, and 0 for those that it lacks.
struct Block {
  count: u32,
  // The rows of the members' array at which the crowd's records start, and how many rows that array has.
  placementTarget: u32,
  animationTarget: u32,
  targetRows: u32,
  placements: u32,
  routes: u32,
  points: u32,
  ground: u32,
}

fn loadBlock(index: u32) -> Block {
  let a = memberWords(2u * index);
  let b = memberWords(2u * index + 1u);
  return Block(a.x, a.y, a.z, a.w, b.x, b.y, b.z, b.w);
}

fn blockFloats(row: u32) -> vec4f {
  return bitcast<vec4f>(memberWords(row));
}
