// Clips that are blended by one number, with their phases in step. The CPU twin is src/engine/movement/blends.
//
// A blend's clips are a row with their count, then a row for each: the clip plus one, the same for the impostors' clip that
// is halfway to the next, the value at which it shows alone, and its duration.
import package::engine::clip_time::clipTime;
import package::engine::member::elapsedSince;
import package::engine::movement::block::{Block, blockFloats, blockWords};

// A member's value and its rate, in laps a second, go from their first to their second over `ramp` seconds. From `stop`
// on, they go to their third over EASE_SECONDS.
struct BlendState {
  // Among the block's `blendClips`.
  clips: u32,
  // From 0 to 1.
  phase: f32,
  second: i32,
  fraction: f32,
  values: vec3f,
  ramp: f32,
  rates: vec3f,
  stop: f32,
}

const EASE_SECONDS = 0.25;

// The two clips on either side of a member's value now.
struct BlendSample {
  // Each plus one.
  clips: vec2u,
  halfway: u32,
  durations: vec2f,
  // Of the second.
  share: f32,
  phase: f32,
}

// x: how much of a ramp is done after so many seconds. y: the seconds that a rate which follows it has lost.
fn ramped(seconds: f32, ramp: f32) -> vec2f {
  let done = select(1.0, saturate(seconds / ramp), ramp > 0.0);
  return vec2f(done, ramp * done * (1.0 - done / 2.0));
}

fn sampleBlend(block: Block, member: u32) -> BlendSample {
  let a = blockWords(block.blends + 3u * member);
  let b = blockFloats(block.blends + 3u * member + 1u);
  let c = blockFloats(block.blends + 3u * member + 2u);
  let state = BlendState(a.x, bitcast<f32>(a.y), bitcast<i32>(a.z), bitcast<f32>(a.w), b.xyz, b.w, c.xyz, c.w);
  let elapsed = elapsedSince(state.second, state.fraction);
  let seconds = f32(elapsed.seconds) + elapsed.fraction;
  let starting = ramped(seconds, state.ramp);
  var value = mix(state.values.x, state.values.y, starting.x);
  var phase = state.phase + (state.rates.x - state.rates.y) * starting.y;
  var rate = state.rates.y;
  if seconds > state.stop {
    let stopping = ramped(seconds - state.stop, EASE_SECONDS);
    value = mix(value, state.values.z, stopping.x);
    phase += (rate - state.rates.z) * (state.stop + stopping.y);
    rate = state.rates.z;
  }

  var row = block.blendClips + state.clips + 1u;
  let last = row + blockWords(row - 1u).x - 1u;
  while row < last && value >= blockFloats(row + 1u).z { row++; }
  let low = blockWords(row);
  let high = blockWords(min(row + 1u, last));
  let thresholds = bitcast<vec2f>(vec2u(low.z, high.z));
  let share = select(0.0, saturate((value - thresholds.x) / (thresholds.y - thresholds.x)), row < last);
  let durations = bitcast<vec2f>(vec2u(low.w, high.w));
  return BlendSample(vec2u(low.x, high.x), low.y, durations, share, clipTime(phase, rate, elapsed, 1.0, true));
}
