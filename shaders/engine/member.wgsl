// A member's record: its state at one moment, and how it goes on from there.
// Written by src/engine/members/member-records.ts.
import package::engine::affine::affineFrom;
import package::engine::color::toLinear;
import package::engine::frame::frame;
import package::engine::quaternion::{multiplyQuaternions, turnAbout};
import package::engine::webgl2::texels::texelAt;

@if(!WEBGL2) @group(0) @binding(2) var<storage> members: array<vec4u>;
@if(WEBGL2) @group(0) @binding(2) var members: texture_2d<u32>;

fn memberWords(member: u32, row: u32) -> vec4u {
  @if(!WEBGL2) return members[7u * member + row];
  @if(WEBGL2) return textureLoad(members, texelAt(7u * member + row), 0);
}

// The time since a record's moment, in two parts because one f32 is too coarse after an hour.
struct Elapsed {
  seconds: i32,
  fraction: f32,
}

fn elapsedFor(member: u32) -> Elapsed {
  return Elapsed(
    frame.second - bitcast<i32>(memberWords(member, 0u).w),
    frame.fraction - bitcast<f32>(memberWords(member, 2u).w),
  );
}

// From 0 at the record's moment to 1 after `duration` seconds.
fn progress(elapsed: Elapsed, duration: f32) -> f32 {
  return select(1.0, saturate((f32(elapsed.seconds) + elapsed.fraction) / duration), duration > 0.0);
}

// From the model's space to the eye's, now.
fn placement(member: u32) -> mat3x4f {
  let start = bitcast<vec3f>(memberWords(member, 0u).xyz) - frame.eye;
  let goal = bitcast<vec3f>(memberWords(member, 2u).xyz) - frame.eye;
  let words = memberWords(member, 3u);
  let elapsed = elapsedFor(member);
  let position = mix(start, goal, progress(elapsed, bitcast<f32>(words.z)));
  var rotation = normalize(vec4f(unpack2x16snorm(words.x), unpack2x16snorm(words.y)));
  // Degrees about Y that the member has yet to turn, and the seconds that this takes.
  let turn = bitcast<vec2f>(memberWords(member, 6u).yz);
  let behind = turn.x * (1.0 - progress(elapsed, turn.y));
  if behind != 0.0 { rotation = multiplyQuaternions(turnAbout(vec3f(0.0, 1.0, 0.0), behind), rotation); }
  return affineFrom(position, rotation, memberScale(member));
}

fn memberScale(member: u32) -> vec3f {
  return bitcast<vec3f>(memberWords(member, 1u).xyz);
}

fn isVisible(member: u32) -> bool {
  return memberWords(member, 1u).w >> 24u != 0u;
}

// Linear.
fn tint(member: u32) -> vec3f {
  let bytes = (vec3u(memberWords(member, 1u).w) >> vec3u(0u, 8u, 16u)) & vec3u(255u);
  return toLinear(vec3f(bytes) / 255.0);
}

// Up to four clips, oldest first.
struct Layers {
  clips: vec4u,
  // 1 or 0.
  loops: vec4u,
  // Now. They sum to 1.
  weights: vec4f,
  // Seconds into each clip at the record's moment.
  times: vec4f,
  speed: f32,
}

fn loadLayers(member: u32) -> Layers {
  let words = memberWords(member, 4u);
  let before = vec4f(words >> vec4u(16u)) / 65535.0;
  let after = vec4f((words >> vec4u(13u)) & vec4u(1u));
  let fade = progress(elapsedFor(member), bitcast<f32>(memberWords(member, 3u).w));
  return Layers(
    words & vec4u(0xfffu),
    (words >> vec4u(12u)) & vec4u(1u),
    before * (1.0 - fade) + after * fade,
    bitcast<vec4f>(memberWords(member, 5u)),
    bitcast<f32>(memberWords(member, 6u).x),
  );
}
