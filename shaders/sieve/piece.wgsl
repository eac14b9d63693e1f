// A piece is one batch, at one level, of a run of members. Its triangles are numbered member after member, and have
// a bit each in `marks`, which is cut into blocks.
import package::batch::{Vertex, unpackVertex};
import package::webgl2::texels::texelAt;

// The model's vertices, four texels each, and its triangles' corners.
@group(0) @binding(12) var meshVertices: texture_2d<u32>;
@group(0) @binding(13) var meshTriangles: texture_2d<u32>;
// A block is two columns: a GPU shades pixels two by two, and a software one shares rows among its cores.
@group(0) @binding(15) var marks: texture_2d<u32>;

const MARKS_A_TEXEL = 128u;
const TEXELS_A_BLOCK = 1024u;
// A tree for each block counts its marks. The children of node n are 4n + 1 to 4n + 4, and the leaves are texels.
const FIRST_LEAF = 341u;

// The same for a whole draw, in the locations after those of `Vertex`.
struct Piece {
  // The first member's first palette entry; entries a member; members; the first block.
  @location(8) @interpolate(flat) run: vec4u,
  // The first vertex and their number; the first triangle and their number.
  @location(9) @interpolate(flat) mesh: vec4u,
  // The bits to which the rasteriser snaps places; 1 if back faces show; the block being drawn.
  @location(10) @interpolate(flat) rules: vec3u,
}

fn loadVertex(index: u32) -> Vertex {
  let at = texelAt(4u * index);
  return unpackVertex(
    textureLoad(meshVertices, at, 0),
    textureLoad(meshVertices, at + vec2i(1, 0), 0),
    textureLoad(meshVertices, at + vec2i(2, 0), 0),
    textureLoad(meshVertices, at + vec2i(3, 0), 0),
  );
}

fn cornersOf(piece: Piece, triangle: u32) -> vec3u {
  return textureLoad(meshTriangles, texelAt(piece.mesh.z + triangle), 0).xyz;
}

fn loadMarks(block: u32, texel: u32) -> vec4u {
  return textureLoad(marks, vec2u(2u * block + texel % 2u, texel / 2u), 0);
}

// The set bits in each byte of each word. The translator's own `countOneBits` is not valid GLSL ES.
fn marksInBytes(words: vec4u) -> vec4u {
  let pairs = words - ((words >> vec4u(1u)) & vec4u(0x55555555u));
  let fours = (pairs & vec4u(0x33333333u)) + ((pairs >> vec4u(2u)) & vec4u(0x33333333u));
  return (fours + (fours >> vec4u(4u))) & vec4u(0x0f0f0f0fu);
}

fn marksInWords(words: vec4u) -> vec4u {
  return (marksInBytes(words) * 0x01010101u) >> vec4u(24u);
}

fn runningTotals(counts: vec4u) -> vec4u {
  let pairs = counts + vec4u(0u, counts.xyz);
  return pairs + vec4u(0u, 0u, pairs.xy);
}
