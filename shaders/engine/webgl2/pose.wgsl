// Posing as two fragment passes. Each chunk of members is a rectangle of texels, `stride` of them a member.
// `sampleLocals` gives each joint's transform in its parent's space; `composePalette` multiplies them.
import package::engine::affine::compose;
import package::engine::member::placement;
import package::engine::model::{NONE, bindCount, bindJoint, inverseBind, loadJoint, openModel};
import package::engine::sample_pose::{currentBlend, firstBindEntry, localTransform, tintEntry, weightsEntry};
import package::engine::webgl2::texels::{TEXELS_ACROSS, loadAffine, texelAt};

// The members in view, in the order of drawing.
@group(0) @binding(10) var seen: texture_2d<u32>;
@group(0) @binding(11) var locals: texture_2d_array<u32>;

// The target's height is TEXEL_ROWS as far as the viewport goes, whatever the texture's.
const TEXEL_ROWS = 2048.0;

struct Chunk {
  @builtin(position) position: vec4f,
  // The first texel, which starts a row; texels a member; members; the first member's place in `seen`.
  @location(0) @interpolate(flat) run: vec4u,
  // The model's start and its table of binds.
  @location(1) @interpolate(flat) model: vec2u,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @location(0) run: vec4u, @location(1) model: vec2u) -> Chunk {
  let texels = run.y * run.z;
  let size = vec2u(min(texels, TEXELS_ACROSS), (texels + TEXELS_ACROSS - 1u) / TEXELS_ACROSS);
  let corner = vec2u(0u, run.x / TEXELS_ACROSS) + size * vec2u(index & 1u, index >> 1u);
  let unit = vec2f(corner) / vec2f(f32(TEXELS_ACROSS), TEXEL_ROWS);
  return Chunk(vec4f(2.0 * unit.x - 1.0, 1.0 - 2.0 * unit.y, 0.0, 1.0), run, model);
}

struct Task {
  member: u32,
  // The member's first texel, and which of its texels this is.
  first: u32,
  index: u32,
}

fn taskAt(chunk: Chunk) -> Task {
  let texel = u32(chunk.position.y) * TEXELS_ACROSS + u32(chunk.position.x);
  let offset = texel - chunk.run.x;
  let rank = offset / chunk.run.y;
  // The rest of the last row repeats the last member, and is never read.
  let member = textureLoad(seen, texelAt(chunk.run.w + min(rank, chunk.run.z - 1u)), 0).x;
  let index = offset - rank * chunk.run.y;
  return Task(member, texel - index, index);
}

struct Layers {
  @location(0) x: vec4u,
  @location(1) y: vec4u,
  @location(2) z: vec4u,
}

fn asLayers(entry: mat3x4f) -> Layers {
  return Layers(bitcast<vec4u>(entry[0]), bitcast<vec4u>(entry[1]), bitcast<vec4u>(entry[2]));
}

@fragment
fn sampleLocals(chunk: Chunk) -> Layers {
  let task = taskAt(chunk);
  let model = openModel(chunk.model.x);
  if task.index >= model.jointCount { return Layers(); }
  return asLayers(localTransform(currentBlend(model, task.member), task.index, loadJoint(task.index)));
}

@fragment
fn composePalette(chunk: Chunk) -> Layers {
  let task = taskAt(chunk);
  let model = openModel(chunk.model.x);
  if task.index == 0u { return asLayers(tintEntry(task.member)); }
  if task.index < firstBindEntry(model) {
    return asLayers(weightsEntry(model, currentBlend(model, task.member), task.member, task.index));
  }
  let bind = task.index - firstBindEntry(model);
  if bind >= bindCount(chunk.model.y) { return Layers(); }
  var transform = inverseBind(chunk.model.y, bind);
  for (var joint = bindJoint(chunk.model.y, bind); joint != NONE; joint = loadJoint(joint).parent) {
    transform = compose(loadAffine(locals, task.first + joint), transform);
  }
  return asLayers(compose(placement(task.member), transform));
}
