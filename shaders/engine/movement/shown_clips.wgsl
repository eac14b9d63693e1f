// The clips that show in a moving member now, with its blend taken apart. The CPU twin is src/engine/movement/shown-clips.ts.
import package::engine::clip_time::clipTime;
import package::engine::member::{LOOPS, elapsedSince, layerWeights};
import package::engine::movement::blend::sampleBlend;
import package::engine::movement::block::{Block, animationIn};
import package::engine::movement::root_motion::{IN_PLACE, loadClip};

const CLIP = 4095u;
// In a layer's word, in place of a clip.
const BLEND = 4095u;

struct ShownClips {
  // Each is a clip plus one, with or without IN_PLACE. Free places come last, and weigh nothing.
  words: vec4u,
  times: vec4f,
  weights: vec4f,
  // What an impostor shows in their place: a clip of its own, plus one, which is made of two in equal parts. They may be the same.
  impostorClip: u32,
  impostorWords: vec2u,
  impostorTimes: vec2f,
  // The share of the member's pose that it stands for.
  impostorWeight: f32,
}

// 1 in the first component that is true, and 0 in the others.
fn firstOf(choices: vec4<bool>) -> vec4f {
  return vec4f(vec4(choices.x, choices.y && !choices.x, choices.z && !any(choices.xy), choices.w && !any(choices.xyz)));
}

// It takes the first free place. A fifth takes that of the one that weighs least.
fn addShown(before: ShownClips, word: u32, time: f32, weight: f32) -> ShownClips {
  var shown = before;
  let least = min(min(shown.weights.x, shown.weights.y), min(shown.weights.z, shown.weights.w));
  let place = firstOf(shown.weights == vec4f(least)) * f32(weight > least);
  shown.words += vec4u(place) * (vec4u(word) - shown.words);
  shown.times = select(shown.times, vec4f(time), place > vec4f());
  shown.weights = select(shown.weights, vec4f(weight), place > vec4f());
  return shown;
}

fn shownClips(block: Block, member: u32) -> ShownClips {
  let record = animationIn(block.animations, member);
  let elapsed = elapsedSince(record.second, record.fraction);
  var left = layerWeights(record, elapsed);
  var shown = ShownClips();
  // Most members have one layer that weighs anything, and so take one turn.
  for (var turn = 0u; turn < 4u && any(left > vec4f()); turn++) {
    let layer = firstOf(left > vec4f());
    let weight = dot(layer, left);
    let word = u32(dot(layer, vec4f(record.layers & vec4u(0xffffu))));
    left *= 1.0 - layer;
    var words = vec2u(word & (CLIP | IN_PLACE));
    var times = vec2f();
    var share = 0.0;
    var halfway = 0u;
    if (word & CLIP) == BLEND {
      let blend = sampleBlend(block, member);
      words = blend.clips | vec2u(IN_PLACE);
      times = blend.phase * blend.durations;
      share = blend.share;
      halfway = blend.halfway;
    } else {
      let duration = loadClip(block, word).duration;
      times = vec2f(clamp(clipTime(dot(layer, record.times), record.speed, elapsed, duration, (word & LOOPS) != 0u), 0.0, duration));
    }
    shown = addShown(shown, words.x, times.x, weight * (1.0 - share));
    shown = addShown(shown, words.y, times.y, weight * share);
    if weight > shown.impostorWeight {
      let isHalfway = halfway != 0u && abs(share - 0.5) < 0.25;
      let heavier = select(words.x, words.y, share > 0.5);
      shown.impostorClip = select(heavier & CLIP, halfway, isHalfway);
      shown.impostorWords = words;
      shown.impostorTimes = times;
      if !isHalfway {
        shown.impostorWords = vec2u(heavier);
        shown.impostorTimes = vec2f(select(times.x, times.y, share > 0.5));
      }
      shown.impostorWeight = weight;
    }
  }
  return shown;
}
