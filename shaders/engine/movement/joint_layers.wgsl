// Clips that play on a joint and those below it, over what the rest plays. The CPU twin is src/rig/sample/layer-pose.ts.
//
// A block's table of layers is a row with their count, a `Layer` for each in the order that they apply, and then, four to a
// row, the joint of each group of morph weights. In a layer's records, the rest pose stands for what lies beneath.
import package::engine::clip_time::clipTime;
import package::engine::member::{LOOPS, elapsedSince, layerWeights, loadAnimation, loadPlacement};
import package::engine::model::{Joint, Model, modelWords};
import package::engine::movement::block::{Block, animationIn, blockWords, layerRecords, loadBlock};
import package::engine::quaternion::{multiplyQuaternions, slerp};
import package::engine::sample_pose::{Blend, mixJoints, sampleJoint, sampleWeights};

struct Layer {
  // In depth-first order, in which a joint and those below it are one run.
  firstJoint: u32,
  endJoint: u32,
  // 1 if it adds what its clips have changed since their start.
  @size(8) isAdditive: u32,
}

// In the first layer of a resolved record.
const SHOWS_LAYERS = 32768u;

// Whether any of a member's layers shows now.
fn isLayered(block: Block, index: u32, member: u32) -> bool {
  if block.layerTable == 0u { return false; }
  var weight = 0.0;
  for (var layer = 0u; layer < blockWords(block.layerTable).x; layer++) {
    let record = animationIn(layerRecords(index, layer), member);
    let isClip = vec4f(min(record.layers & vec4u(4095u), vec4u(1u)));
    weight += dot(isClip, layerWeights(record, elapsedSince(record.second, record.fraction)));
  }
  return weight > 0.0;
}

// Of the member that is being posed. `count` is 0 if none of its layers shows.
struct OpenLayers {
  count: u32,
  table: u32,
  block: u32,
  member: u32,
  clips: u32,
}

var<private> opened: OpenLayers;

fn openLayers(model: Model, member: u32) {
  opened = OpenLayers();
  if (loadAnimation(member).layers.x & SHOWS_LAYERS) == 0u { return; }
  let index = u32(-loadPlacement(member).glide) - 1u;
  let block = loadBlock(index);
  opened = OpenLayers(blockWords(block.layerTable).x, block.layerTable, index, member - block.firstMember, model.clips);
}

// The clips that one layer shows on a joint. The shares of an additive layer are its clips' weights.
fn layerBlend(layer: u32, joint: u32) -> Blend {
  let row = blockWords(opened.table + 1u + layer);
  var blend = Blend();
  if joint < row.x || joint >= row.y { return blend; }
  let record = animationIn(layerRecords(opened.block, layer), opened.member);
  let elapsed = elapsedSince(record.second, record.fraction);
  let weights = layerWeights(record, elapsed);
  let clips = record.layers & vec4u(4095u);
  var total = dot(weights, 1.0 - vec4f(min(clips, vec4u(1u))));
  for (var slot = 0u; slot < 4u; slot++) {
    if weights[slot] <= 0.0 || clips[slot] == 0u { continue; }
    total += weights[slot];
    let clip = modelWords(opened.clips + clips[slot]);
    let loops = (record.layers[slot] & LOOPS) != 0u;
    blend.channels[blend.count] = clip.y;
    blend.times[blend.count] = clipTime(record.times[slot], record.speed, elapsed, bitcast<f32>(clip.x), loops);
    blend.shares[blend.count] = weights[slot] / select(total, 1.0, row.z != 0u);
    blend.count++;
  }
  return blend;
}

// An additive clip is sampled at its start, and then now. One loop takes both, so that `sampleJoint` is compiled once.
fn layerJoint(beneath: Joint, index: u32, rest: Joint) -> Joint {
  var pose = beneath;
  for (var layer = 0u; layer < opened.count; layer++) {
    let blend = layerBlend(layer, index);
    let isAdditive = blockWords(opened.table + 1u + layer).z;
    var start = rest;
    for (var task = 0u; task < blend.count << isAdditive; task++) {
      let clip = task >> isAdditive;
      let isStart = isAdditive != 0u && task % 2u == 0u;
      let sampled = sampleJoint(rest, blend.channels[clip] + index, select(blend.times[clip], 0.0, isStart));
      let share = blend.shares[clip];
      if isAdditive == 0u {
        pose = mixJoints(pose, sampled, share);
      } else if isStart {
        start = sampled;
      } else {
        let turn = multiplyQuaternions(start.rotation * vec4f(-1.0, -1.0, -1.0, 1.0), sampled.rotation);
        pose.translation += share * (sampled.translation - start.translation);
        pose.rotation = multiplyQuaternions(pose.rotation, slerp(vec4f(0.0, 0.0, 0.0, 1.0), turn, share));
        pose.scale += share * (sampled.scale - start.scale);
      }
    }
  }
  return pose;
}

fn layerWeightsOver(beneath: vec4f, model: Model, group: u32) -> vec4f {
  var weights = beneath;
  for (var layer = 0u; layer < opened.count; layer++) {
    let blend = layerBlend(layer, blockWords(opened.table + 1u + opened.count + group / 4u)[group % 4u]);
    for (var clip = 0u; clip < blend.count; clip++) {
      var start = weights;
      if blockWords(opened.table + 1u + layer).z != 0u { start = sampleWeights(model, blend.channels[clip], group, 0.0); }
      weights += blend.shares[clip] * (sampleWeights(model, blend.channels[clip], group, blend.times[clip]) - start);
    }
  }
  return weights;
}
