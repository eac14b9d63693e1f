// A member's data, in three streams of records: placement, animation and looks. src/engine/members writes them, and
// takes their layouts from the structs here. A record is a state at one moment, and how it goes on from there.
import package::engine::affine::affineFrom;
import package::engine::color::{toLinear, unpackColor};
import package::engine::frame::frame;
import package::engine::quaternion::{multiplyQuaternions, turnAbout};
import package::engine::webgl2::texels::texelAt;

@if(!WEBGL2) @group(0) @binding(2) var<storage> members: array<vec4u>;
@if(WEBGL2) @group(0) @binding(2) var members: texture_2d<u32>;

fn memberWords(row: u32) -> vec4u {
  @if(!WEBGL2) return members[row];
  @if(WEBGL2) return textureLoad(members, texelAt(row), 0);
}

// The first row of `members`: the row at which each stream starts.
struct Streams {
  placement: u32,
  animation: u32,
  looks: u32,
}

fn loadStreams() -> Streams {
  let row = memberWords(0u);
  return Streams(row.x, row.y, row.z);
}

struct Placement {
  position: vec3f,
  // The record's moment is `second + fraction`.
  second: i32,
  scale: vec3f,
  // Degrees about Y by which the member still differs from its rotation.
  turn: f32,
  // Where the glide ends.
  goal: vec3f,
  fraction: f32,
  // Four signed 16-bit fractions.
  rotation: vec2u,
  // Seconds left of the glide. It is below 0 in a record from movement/resolve.wgsl.
  glide: f32,
  // The low half is what is left of the turn, as a fraction of TURN_SECONDS. The high half has the flags below.
  state: u32,
}

const TURN_SECONDS = 0.3;
const HIDDEN = 65536u;
// Without these, a member has no record in that stream: it shows the rest pose, and has no tint.
const HAS_ANIMATION = 131072u;
const HAS_LOOKS = 262144u;
// A whole crowd has these, but some passes know only its members.
const CASTS_NO_SHADOW = 268435456u;
const RECEIVES_NO_SHADOW = 536870912u;

fn placementAt(row: u32) -> Placement {
  let a = memberWords(row);
  let b = bitcast<vec4f>(memberWords(row + 1u));
  let c = bitcast<vec4f>(memberWords(row + 2u));
  let d = memberWords(row + 3u);
  return Placement(bitcast<vec3f>(a.xyz), bitcast<i32>(a.w), b.xyz, b.w, c.xyz, c.w, d.xy, bitcast<f32>(d.z), d.w);
}

fn loadPlacement(member: u32) -> Placement {
  return placementAt(loadStreams().placement + 4u * member);
}

fn hasFlag(member: u32, flag: u32) -> bool {
  return (loadPlacement(member).state & flag) != 0u;
}

// Up to four clips, oldest first.
struct Animation {
  // The clip plus one (0 is the rest pose) in 12 bits, LOOPS, TARGET, and the weight in the top 16 bits.
  layers: vec4u,
  // Seconds into each clip.
  times: vec4f,
  speed: f32,
  // Seconds left until all the weight is on the target.
  fade: f32,
  second: i32,
  fraction: f32,
}

const LOOPS = 4096u;
const TARGET = 8192u;

fn toAnimation(layers: vec4u, times: vec4u, c: vec4u) -> Animation {
  return Animation(layers, bitcast<vec4f>(times), bitcast<f32>(c.x), bitcast<f32>(c.y), bitcast<i32>(c.z), bitcast<f32>(c.w));
}

fn loadAnimation(member: u32) -> Animation {
  if !hasFlag(member, HAS_ANIMATION) { return Animation(vec4u(TARGET, 0u, 0u, 0u), vec4f(), 0.0, 0.0, 0, 0.0); }
  let first = loadStreams().animation + 3u * member;
  return toAnimation(memberWords(first), memberWords(first + 1u), memberWords(first + 2u));
}

struct Looks {
  // sRGB bytes, each taken from 255.
  tint: u32,
  // The row of its record in appearance.wgsl, or 0.
  appearance: u32,
}

fn loadLooks(member: u32) -> Looks {
  if !hasFlag(member, HAS_LOOKS) { return Looks(); }
  let pair = memberWords(loadStreams().looks + member / 2u);
  let first = 2u * (member % 2u);
  return Looks(pair[first], pair[first + 1u]);
}

// The time since a record's moment, in two parts because one f32 is too coarse after an hour.
struct Elapsed {
  seconds: i32,
  fraction: f32,
}

fn elapsedSince(second: i32, fraction: f32) -> Elapsed {
  return Elapsed(frame.second - second, frame.fraction - fraction);
}

// From 0 at the record's moment to 1 after `duration` seconds.
fn progress(elapsed: Elapsed, duration: f32) -> f32 {
  return select(1.0, saturate((f32(elapsed.seconds) + elapsed.fraction) / duration), duration > 0.0);
}

// Degrees about Y by which a member still differs from its rotation.
fn turnLeft(record: Placement, elapsed: Elapsed) -> f32 {
  return record.turn * (1.0 - progress(elapsed, TURN_SECONDS * unpack2x16unorm(record.state).x));
}

fn rotationOf(record: Placement, turn: f32) -> vec4f {
  let rotation = normalize(vec4f(unpack2x16snorm(record.rotation.x), unpack2x16snorm(record.rotation.y)));
  if turn == 0.0 { return rotation; }
  return multiplyQuaternions(turnAbout(vec3f(0.0, 1.0, 0.0), turn), rotation);
}

// From the model's space to the eye's, now. A resolved record has one place for the member's mesh, and one for its impostor.
fn placementAs(member: u32, isImpostor: bool) -> mat3x4f {
  let record = loadPlacement(member);
  let elapsed = elapsedSince(record.second, record.fraction);
  let glided = select(progress(elapsed, record.glide), 0.0, isImpostor && record.glide < 0.0);
  let position = mix(record.position - frame.eye, record.goal - frame.eye, glided);
  return affineFrom(position, rotationOf(record, turnLeft(record, elapsed)), record.scale);
}

fn placement(member: u32) -> mat3x4f {
  return placementAs(member, false);
}

fn memberScale(member: u32) -> vec3f {
  return loadPlacement(member).scale;
}

fn isVisible(member: u32) -> bool {
  return !hasFlag(member, HIDDEN);
}

// Linear.
fn tint(member: u32) -> vec3f {
  return toLinear(unpackColor(~loadLooks(member).tint));
}

// Of the layers, `elapsed` after the record's moment. They sum to 1.
fn layerWeights(record: Animation, elapsed: Elapsed) -> vec4f {
  let before = vec4f(record.layers >> vec4u(16u)) / 65535.0;
  let after = vec4f(record.layers & vec4u(TARGET)) / f32(TARGET);
  let faded = progress(elapsed, record.fade);
  return before * (1.0 - faded) + after * faded;
}
