// Moves a vertex by a member's palette: morph targets first, then joints.
import package::engine::affine::transformPoint;
import package::engine::mesh::vertex::Vertex;
import package::engine::features::{MORPHED, SKINNED, has};
import package::engine::webgl2::texels::{loadAffine, texelAt};

@if(!WEBGL2) @group(0) @binding(3) var<storage> palette: array<mat3x4f>;
@if(WEBGL2) @group(0) @binding(3) var palette: texture_2d_array<u32>;

// Each morphed vertex has a list of the targets that move it, two rows a target:
// the position offset and the weight's index; the normal offset and 1 if more follow.
@if(!WEBGL2) @group(0) @binding(4) var<storage> morphs: array<vec4u>;
@if(WEBGL2) @group(0) @binding(4) var morphs: texture_2d<u32>;

fn paletteTransform(entry: u32) -> mat3x4f {
  @if(!WEBGL2) return palette[entry];
  @if(WEBGL2) return loadAffine(palette, entry);
}

fn paletteVector(entry: u32) -> vec4f {
  @if(!WEBGL2) return palette[entry][0];
  @if(WEBGL2) return bitcast<vec4f>(textureLoad(palette, texelAt(entry), 0, 0));
}

fn morphWords(address: u32) -> vec4u {
  @if(!WEBGL2) return morphs[address];
  @if(WEBGL2) return textureLoad(morphs, texelAt(address), 0);
}

struct Offsets {
  position: vec3f,
  normal: vec3f,
}

// `first` is the member's first palette entry; `list` is 0 for a vertex that no target moves.
fn morphOffsets(first: u32, list: u32) -> Offsets {
  var offsets = Offsets();
  var address = list;
  while address != 0u {
    let position = morphWords(address);
    let normal = morphWords(address + 1u);
    let weight = paletteVector(first + 1u + position.w / 4u)[position.w % 4u];
    offsets.position += weight * bitcast<vec3f>(position.xyz);
    offsets.normal += weight * bitcast<vec3f>(normal.xyz);
    address = normal.w * (address + 2u);
  }
  return offsets;
}

// Influences are in falling order of weight, so the first of no weight ends them.
fn skinTransform(first: u32, entries: vec4u, weights: vec4f) -> mat3x4f {
  if !has(SKINNED) { return paletteTransform(first + entries.x); }
  var transform = mat3x4f();
  var nextEntries = entries;
  var nextWeights = weights;
  loop {
    transform += nextWeights.x * paletteTransform(first + nextEntries.x);
    nextEntries = nextEntries.yzww;
    nextWeights = vec4f(nextWeights.yzw, 0.0);
    continuing { break if nextWeights.x == 0.0; }
  }
  return transform;
}

fn posedPosition(in: Vertex, first: u32) -> vec3f {
  var position = in.position;
  if has(MORPHED) { position += morphOffsets(first, in.morphList).position; }
  return transformPoint(skinTransform(first, in.entries, in.weights), position);
}
