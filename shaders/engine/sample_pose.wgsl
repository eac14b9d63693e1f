// Samples and blends a member's clips. The CPU twin is src/rig/sample/sample-pose.ts.
//
// A clip's channels are a row for each joint, holding the addresses of its translation, rotation, scale and
// first angle tracks (0 for none), then a row for each group of morph weights.
import package::engine::affine::affineFrom;
import package::engine::appearance::ownWeights;
import package::engine::clip_time::clipTime;
import package::engine::member::{LOOPS, elapsedSince, layerWeights, loadAnimation, loadLooks, tint};
import package::engine::model::{Joint, Model, modelFloats, modelWords};
@if(LAYERED) import package::engine::movement::joint_layers::{layerJoint, layerWeightsOver, openLayers};
import package::engine::quaternion::{multiplyQuaternions, slerp, turnAbout};
import package::engine::sample_track::sampleTrack;

const TRANSLATION = 0u;
const ROTATION = 1u;
const SCALE = 2u;
const ANGLE = 3u;

// The clips that show in a member now.
struct Blend {
  count: u32,
  channels: vec4u,
  times: vec4f,
  // How far each clip pulls the blend of those before it. The first has it all.
  shares: vec4f,
}

fn currentBlend(model: Model, member: u32) -> Blend {
  @if(LAYERED) openLayers(model, member);
  let record = loadAnimation(member);
  let elapsed = elapsedSince(record.second, record.fraction);
  let layerWeight = layerWeights(record, elapsed);
  var blend = Blend();
  var total = 0.0;
  for (var layer = 0u; layer < 4u; layer++) {
    let weight = layerWeight[layer];
    if weight <= 0.0 { continue; }
    total += weight;
    let clip = modelWords(model.clips + (record.layers[layer] & 0xfffu));
    let loops = (record.layers[layer] & LOOPS) != 0u;
    blend.channels[blend.count] = clip.y;
    blend.times[blend.count] = clipTime(record.times[layer], record.speed, elapsed, bitcast<f32>(clip.x), loops);
    blend.shares[blend.count] = weight / total;
    blend.count++;
  }
  return blend;
}

// One loop takes every kind of track, because each call of `sampleTrack` is compiled anew and delays the first frame.
fn sampleJoint(rest: Joint, channel: u32, time: f32) -> Joint {
  var tracks = modelWords(channel);
  var joint = rest;
  while any(tracks != vec4u()) {
    let kind = select(select(select(ANGLE, SCALE, tracks.z != 0u), ROTATION, tracks.y != 0u), TRANSLATION, tracks.x != 0u);
    let isKind = vec4u(TRANSLATION, ROTATION, SCALE, ANGLE) == vec4u(kind);
    let track = tracks[kind];
    // Before each angle track lies a row with its axis and the address of the next.
    let link = modelWords(track);
    let value = sampleTrack(track + u32(isKind.w), time, isKind.y);
    joint.translation = select(joint.translation, value.xyz, isKind.x);
    joint.rotation = select(joint.rotation, value, isKind.y);
    joint.scale = select(joint.scale, value.xyz, isKind.z);
    if isKind.w { joint.rotation = multiplyQuaternions(joint.rotation, turnAbout(bitcast<vec3f>(link.xyz), value.x)); }
    tracks[kind] = select(0u, link.w, isKind.w);
  }
  return joint;
}

fn mixJoints(start: Joint, end: Joint, share: f32) -> Joint {
  var joint = start;
  joint.translation = mix(start.translation, end.translation, share);
  joint.rotation = slerp(start.rotation, end.rotation, share);
  joint.scale = mix(start.scale, end.scale, share);
  return joint;
}

// From a joint's space to its parent's.
fn localTransform(blend: Blend, index: u32, rest: Joint) -> mat3x4f {
  var pose = rest;
  for (var clip = 0u; clip < blend.count; clip++) {
    let sampled = sampleJoint(rest, blend.channels[clip] + index, blend.times[clip]);
    if clip == 0u { pose = sampled; } else { pose = mixJoints(pose, sampled, blend.shares[clip]); }
  }
  @if(LAYERED) pose = layerJoint(pose, index, rest);
  return affineFrom(pose.translation, pose.rotation, pose.scale);
}

fn sampleWeights(model: Model, channels: u32, group: u32, time: f32) -> vec4f {
  let track = modelWords(channels + model.jointCount + group).x;
  if track == 0u { return modelFloats(model.restWeights + group); }
  return sampleTrack(track, time, false);
}

fn morphWeights(model: Model, blend: Blend, group: u32) -> vec4f {
  var weights = vec4f();
  for (var clip = 0u; clip < blend.count; clip++) {
    weights = mix(weights, sampleWeights(model, blend.channels[clip], group, blend.times[clip]), blend.shares[clip]);
  }
  @if(LAYERED) weights = layerWeightsOver(weights, model, group);
  return weights;
}

// A member's palette has its tint and the row of its appearance in entry 0, then an entry for each group of morph weights, then a
// transform for each bind.
fn firstBindEntry(model: Model) -> u32 {
  return 1u + model.weightGroups;
}

fn tintEntry(member: u32) -> mat3x4f {
  return mat3x4f(vec4f(tint(member), 1.0), vec4f(f32(loadLooks(member).appearance)), vec4f());
}

fn weightsEntry(model: Model, blend: Blend, member: u32, entry: u32) -> mat3x4f {
  let weights = ownWeights(loadLooks(member).appearance, entry - 1u, morphWeights(model, blend, entry - 1u));
  return mat3x4f(weights, vec4f(), vec4f());
}
