// How far clips take their roots. The CPU twin is src/engine/movement/root-motion.
//
// A travel is a vec3f in the model's space: along x, along z, and degrees about Y. The turn applies first.
import package::engine::clip_time::clipTime;
import package::engine::member::{Animation, Elapsed, LOOPS, TARGET, elapsedSince, layerWeights};
import package::engine::movement::block::{Block, blockFloats, blockWords};
import package::engine::quaternion::turnAbout;

// In a layer's word: its root's travel is taken out of the pose and, with both, given to the member.
const IN_PLACE = 16384u;
const MOVES = 32768u;

// The block's `clips` start with one of these for the rest pose and for each clip.
struct ClipRow {
  duration: f32,
  // Among those rows: its travel since its start, at even steps of time. 0 steps for a clip that goes nowhere.
  travels: u32,
  @size(8) steps: u32,
}

fn loadClip(block: Block, word: u32) -> ClipRow {
  let row = blockWords(block.clips + (word & 4095u));
  return ClipRow(bitcast<f32>(row.x), block.clips + row.y, row.z);
}

fn sineAndCosine(angle: f32) -> vec2f {
  let halved = turnAbout(vec3f(1.0, 0.0, 0.0), angle);
  return vec2f(2.0 * halved.x * halved.w, 1.0 - 2.0 * halved.x * halved.x);
}

fn turned(step: vec2f, angle: f32) -> vec2f {
  let turn = sineAndCosine(angle);
  return turn.y * step + turn.x * vec2f(step.y, -step.x);
}

fn travelOn(first: vec3f, second: vec3f) -> vec3f {
  return vec3f(first.xy + turned(second.xy, first.z), first.z + second.z);
}

fn travelBetween(start: vec3f, end: vec3f) -> vec3f {
  return vec3f(turned(end.xy - start.xy, -start.z), end.z - start.z);
}

fn travelAt(clip: ClipRow, time: f32) -> vec3f {
  if clip.steps == 0u { return vec3f(); }
  let steps = saturate(time / clip.duration) * f32(clip.steps);
  let whole = min(u32(steps), clip.steps - 1u);
  return mix(blockFloats(clip.travels + whole).xyz, blockFloats(clip.travels + whole + 1u).xyz, steps - f32(whole));
}

// What a clip that plays in place has to be moved back by. Poses blend the short way round, so its turn does too.
fn strayOf(block: Block, word: u32, time: f32) -> vec3f {
  if (word & IN_PLACE) == 0u { return vec3f(); }
  let travel = travelAt(loadClip(block, word), time);
  return vec3f(travel.xy, travel.z - 360.0 * floor(travel.z / 360.0 + 0.5));
}

// From the start of the lap in which a playhead stood at `start`.
fn travelAfter(clip: ClipRow, start: f32, speed: f32, elapsed: Elapsed, loops: bool) -> vec3f {
  let time = clipTime(start, speed, elapsed, clip.duration, loops);
  let unwrapped = start + speed * (f32(elapsed.seconds) + elapsed.fraction);
  let laps = select(0.0, floor((unwrapped - time) / clip.duration + 0.5), loops);
  let lap = blockFloats(clip.travels + clip.steps).xyz;
  // The chord of an arc of equal steps.
  let sine = sineAndCosine(lap.z / 2.0).x;
  let chord = turned(lap.xy, (laps - 1.0) * lap.z / 2.0) * sineAndCosine(laps * lap.z / 2.0).x / sine;
  return travelOn(vec3f(select(laps * lap.xy, chord, abs(sine) > 1e-3), laps * lap.z), travelAt(clip, time));
}

// How far a member's clips have moved it, from `idle` seconds after its record's moment until now. While they fade, each
// counts by its mean weight.
fn rootTravel(block: Block, record: Animation, idle: f32) -> vec3f {
  let elapsed = elapsedSince(record.second, record.fraction);
  let seconds = f32(elapsed.seconds) + elapsed.fraction;
  if seconds <= idle { return vec3f(); }
  let faded = clamp(record.fade, idle, seconds);
  let weights = layerWeights(record, Elapsed(0, (idle + faded) / 2.0));
  var fading = vec3f();
  var since = vec3f();
  for (var layer = 0u; layer < 4u; layer++) {
    let word = record.layers[layer];
    if (word & MOVES) == 0u { continue; }
    let clip = loadClip(block, word);
    if clip.steps == 0u { continue; }
    var travels = array<vec3f, 3>();
    for (var moment = 0u; moment < 3u; moment++) {
      var until = Elapsed(0, select(idle, faded, moment == 1u));
      if moment == 2u { until = elapsed; }
      travels[moment] = travelAfter(clip, record.times[layer], record.speed, until, (word & LOOPS) != 0u);
    }
    fading += weights[layer] * travelBetween(travels[0], travels[1]);
    if (word & TARGET) != 0u { since = travelBetween(travels[1], travels[2]); }
  }
  return travelOn(fading, since);
}
