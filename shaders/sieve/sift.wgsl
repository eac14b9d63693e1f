// Three fragment passes find the triangles that may show. For each piece, `placeVertices` skins and projects, and
// `markTriangles` sets a bit for each triangle to draw. Then `countMarks` builds every block's tree.
import package::frame::frame;
import package::sieve::hidden::isHidden;
import package::sieve::may_show::{mayShow, snap};
import package::sieve::piece::{FIRST_LEAF, MARKS_A_TEXEL, Piece, TEXELS_A_BLOCK, cornersOf, loadMarks, loadVertex, marksInWords, runningTotals};
import package::skin::posedPosition;
import package::webgl2::texels::{TEXELS_ACROSS, texelAt};

// The piece's vertices, member after member: a place, and the bits of a depth.
@group(0) @binding(14) var snapped: texture_2d<i32>;

struct Task {
  @builtin(position) position: vec4f,
  @location(8) @interpolate(flat) run: vec4u,
  @location(9) @interpolate(flat) mesh: vec4u,
  @location(10) @interpolate(flat) rules: vec3u,
}

// One triangle over the viewport.
@vertex
fn vertex(@builtin(vertex_index) index: u32, piece: Piece) -> Task {
  return Task(vec4f(4.0 * vec2f(vec2u(index & 1u, index >> 1u)) - 1.0, 0.0, 1.0), piece.run, piece.mesh, piece.rules);
}

@fragment
fn placeVertices(@builtin(position) position: vec4f, piece: Piece) -> @location(0) vec4i {
  let texel = u32(position.y) * TEXELS_ACROSS + u32(position.x);
  let member = texel / piece.mesh.y;
  if member >= piece.run.z { return vec4i(); }
  let point = posedPosition(loadVertex(piece.mesh.x + texel - member * piece.mesh.y), piece.run.x + member * piece.run.y);
  let clip = frame.viewProjection * vec4f(point, 1.0);
  let depth = select(0.0, clip.z / clip.w, clip.z > 0.0);
  return vec4i(snap(clip, frame.size, piece.rules.x), bitcast<i32>(depth), 0);
}

fn placeOf(index: u32) -> vec3i {
  return textureLoad(snapped, texelAt(index), 0).xyz;
}

fn marksAt(position: vec4f, piece: Piece, mayBeHidden: bool) -> vec4u {
  let at = vec2u(position.xy);
  let first = MARKS_A_TEXEL * (TEXELS_A_BLOCK * (at.x / 2u - piece.run.w) + 2u * at.y + at.x % 2u);
  let total = piece.run.z * piece.mesh.w;
  if first >= total { return vec4u(); }
  let member = first / piece.mesh.w;
  var triangle = first - member * piece.mesh.w;
  var firstPlace = member * piece.mesh.y - piece.mesh.x;
  var words = vec4u();
  var done = 0u;
  loop {
    let corners = firstPlace + cornersOf(piece, triangle);
    let a = placeOf(corners.x);
    let b = placeOf(corners.y);
    let c = placeOf(corners.z);
    var shows = mayShow(a.xy, b.xy, c.xy, vec2i(frame.size), piece.rules.x, piece.rules.y != 0u);
    if mayBeHidden { if shows { shows = !isHidden(a, b, c, piece.rules.x); } }
    // All 128 bits move down by one, and the new mark comes in at the top.
    words = (words >> vec4u(1u)) | (vec4u(words.yzw, u32(shows & (first + done < total))) << vec4u(31u));
    let isLast = u32(triangle + 1u == piece.mesh.w);
    triangle += 1u - isLast * piece.mesh.w;
    firstPlace += isLast * piece.mesh.y;
    done++;
    continuing { break if done == MARKS_A_TEXEL; }
  }
  return words;
}

@fragment
fn markTriangles(@builtin(position) position: vec4f, piece: Piece) -> @location(0) vec4u {
  return marksAt(position, piece, false);
}

@fragment
fn markUnhidden(@builtin(position) position: vec4f, piece: Piece) -> @location(0) vec4u {
  return marksAt(position, piece, true);
}

// A row for each block, and a texel for each node: the marks in its first one, two, three and four children.
@fragment
fn countMarks(@builtin(position) position: vec4f) -> @location(0) vec4u {
  var first = 4u * u32(position.x) + 1u;
  var leaves = 1u;
  while first < FIRST_LEAF {
    first = 4u * first + 1u;
    leaves *= 4u;
  }
  var counts = vec4u();
  for (var leaf = 0u; leaf < 4u * leaves; leaf++) {
    counts[leaf / leaves] += runningTotals(marksInWords(loadMarks(u32(position.y), first - FIRST_LEAF + leaf))).w;
  }
  return runningTotals(counts);
}
