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
  count: u32,
  // Each is a clip plus one, with or without IN_PLACE.
  words: vec4u,
  times: vec4f,
  weights: vec4f,
  // What an impostor shows in their place: a clip of its own, plus one, which is made of two in equal parts. They may be the same.
  standIn: u32,
  standInWords: vec2u,
  standInTimes: vec2f,
  // The share of the member's pose that it stands for.
  standInWeight: f32,
}

// A fifth takes the place of the one that weighs least.
fn addShown(shown: ptr<function, ShownClips>, word: u32, time: f32, weight: f32) {
  let weights = (*shown).weights;
  var slot = min((*shown).count, 3u);
  for (var other = 0u; other < 3u && (*shown).count == 4u; other++) {
    if weights[other] < weights[slot] { slot = other; }
  }
  if weight <= weights[slot] { return; }
  (*shown).words[slot] = word;
  (*shown).times[slot] = time;
  (*shown).weights[slot] = weight;
  (*shown).count = min((*shown).count + 1u, 4u);
}

fn shownClips(block: Block, member: u32) -> ShownClips {
  let record = animationIn(block.animations, member);
  let elapsed = elapsedSince(record.second, record.fraction);
  let weights = layerWeights(record, elapsed);
  var shown = ShownClips();
  for (var layer = 0u; layer < 4u; layer++) {
    let weight = weights[layer];
    if weight <= 0.0 { continue; }
    let word = record.layers[layer];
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
      times = vec2f(clamp(clipTime(record.times[layer], record.speed, elapsed, duration, (word & LOOPS) != 0u), 0.0, duration));
    }
    addShown(&shown, words.x, times.x, weight * (1.0 - share));
    addShown(&shown, words.y, times.y, weight * share);
    if weight > shown.standInWeight {
      let isHalfway = halfway != 0u && abs(share - 0.5) < 0.25;
      let side = u32(share > 0.5);
      shown.standIn = select(words[side] & CLIP, halfway, isHalfway);
      shown.standInWords = words;
      shown.standInTimes = times;
      if !isHalfway {
        shown.standInWords = vec2u(words[side]);
        shown.standInTimes = vec2f(times[side]);
      }
      shown.standInWeight = weight;
    }
  }
  return shown;
}
