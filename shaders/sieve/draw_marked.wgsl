// The vertex stage that draws one block's marked triangles, in their order. draw.wgsl shades them.
import package::draw::{Surface, surfaceOf};
import package::sieve::piece::{MARKS_A_TEXEL, Piece, TEXELS_A_BLOCK, cornersOf, loadMarks, loadVertex, marksInBytes, marksInWords, runningTotals};

@group(0) @binding(19) var trees: texture_2d<u32>;

// A search for the mark of some rank, which narrows to one of four parts at each step.
struct Search {
  // Among the marks of the part that it has come to.
  rank: u32,
  // The parts chosen so far, two bits each.
  path: u32,
}

// `totals` are the running totals of the parts' marks.
fn narrow(search: Search, totals: vec4u) -> Search {
  let passed = vec3u(totals.xyz <= vec3u(search.rank));
  let before = passed * totals.xyz;
  return Search(search.rank - max(before.x, max(before.y, before.z)), 4u * search.path + passed.x + passed.y + passed.z);
}

// As `values[index % 4]`, which a software GPU takes through memory.
fn pick(values: vec4u, index: u32) -> u32 {
  let pair = select(values.xy, values.zw, (index & 2u) != 0u);
  return select(pair.x, pair.y, (index & 1u) != 0u);
}

fn quartersOf(word: u32, width: u32) -> vec4u {
  return (vec4u(word) >> (vec4u(0u, 1u, 2u, 3u) * width)) & vec4u((1u << width) - 1u);
}

// `first` is the first node at the search's depth.
fn descend(search: Search, block: u32, first: u32) -> Search {
  return narrow(search, textureLoad(trees, vec2u(first + search.path, block), 0));
}

// Where in a block its mark of this rank is.
fn findMark(block: u32, rank: u32) -> u32 {
  var search = descend(Search(rank, 0u), block, 0u);
  search = descend(descend(descend(descend(search, block, 1u), block, 5u), block, 21u), block, 85u);
  let words = loadMarks(block, search.path);
  search = narrow(search, runningTotals(marksInWords(words)));
  let word = pick(words, search.path);
  search = narrow(search, runningTotals(quartersOf(pick(marksInBytes(words), search.path), 8u)));
  let pairs = quartersOf(word >> (8u * (search.path % 4u)), 2u);
  search = narrow(search, runningTotals(pairs - (pairs >> vec4u(1u))));
  return 2u * search.path + (search.rank | (~pick(pairs, search.path) & 1u));
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, piece: Piece) -> Surface {
  let block = piece.rules.z;
  let mark = MARKS_A_TEXEL * TEXELS_A_BLOCK * (block - piece.run.w) + findMark(block, index / 3u);
  let member = mark / piece.mesh.w;
  let corners = cornersOf(piece, mark - member * piece.mesh.w);
  return surfaceOf(loadVertex(pick(corners.xyzz, index % 3u)), piece.run.x + member * piece.run.y);
}
