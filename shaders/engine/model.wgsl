// A model's joints, curves and binds, as src/engine/pack/pack-motion.ts lays them out in rows of four words.
// Every model's rows are in one array; an address counts from the start of its own model.
import package::engine::webgl2::texels::texelAt;

@if(!WEBGL2) @group(0) @binding(1) var<storage> models: array<vec4u>;
@if(WEBGL2) @group(0) @binding(1) var models: texture_2d<u32>;

const NONE = 0xffffu;

var<private> modelStart: u32;

fn modelsRow(row: u32) -> vec4u {
  @if(!WEBGL2) return models[row];
  @if(WEBGL2) return textureLoad(models, texelAt(row), 0);
}

fn modelWords(address: u32) -> vec4u {
  return modelsRow(modelStart + address);
}

fn modelFloats(address: u32) -> vec4f {
  return bitcast<vec4f>(modelWords(address));
}

struct Model {
  jointCount: u32,
  // Morph weights go in groups of four.
  weightGroups: u32,
  // A row for each group, at rest.
  restWeights: u32,
  // A row for each clip: its duration, and the address of its channels. Clip 0 is the rest pose.
  clips: u32,
}

// The functions below read the model opened last.
fn openModel(start: u32) -> Model {
  modelStart = start;
  let header = modelWords(0u);
  return Model(header.x, header.y, header.z, header.w);
}

// Centre and radius of a sphere that no pose leaves.
fn boundingSphere() -> vec4f {
  return modelFloats(1u);
}

// The middle of the figure at rest, and its longest side.
fn restFigure() -> vec4f {
  return modelFloats(2u);
}

// Joints are in depth-first order.
struct Joint {
  translation: vec3f,
  rotation: vec4f,
  scale: vec3f,
  parent: u32,
  // A joint with several children is a fork: the walk keeps its transform, for when it comes back to it.
  fork: u32,
  parentFork: u32,
}

fn loadJoint(joint: u32) -> Joint {
  let address = 3u + 3u * joint;
  let first = modelWords(address);
  let last = modelWords(address + 2u);
  let rotation = modelFloats(address + 1u);
  return Joint(bitcast<vec3f>(first.xyz), rotation, bitcast<vec3f>(last.xyz), first.w, last.w >> 16u, last.w & NONE);
}

// A table of binds is a count, then (joint, inverse bind) pairs in joint order.
fn bindCount(table: u32) -> u32 {
  return modelWords(table).x;
}

fn bindJoint(table: u32, bind: u32) -> u32 {
  return modelWords(table + 1u + 4u * bind).x;
}

fn inverseBind(table: u32, bind: u32) -> mat3x4f {
  let address = table + 2u + 4u * bind;
  return mat3x4f(modelFloats(address), modelFloats(address + 1u), modelFloats(address + 2u));
}
