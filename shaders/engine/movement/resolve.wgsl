// Works out where a moving member is now and what it shows, and states that as plain records whose moment is the frame's.
// No other shader then has to know what moves it. The CPU twin is src/engine/movement/movement-state.ts.
import package::engine::features::has;
import package::engine::frame::frame;
import package::engine::impostors::sheet::RESOLVED;
import package::engine::member::{Placement, elapsedSince, placementAt, progress, rotationOf, turnLeft};
import package::engine::movement::block::{Block, animationIn, loadBlock};
import package::engine::movement::ground::groundHeight;
import package::engine::movement::joint_layers::{SHOWS_LAYERS, isLayered};
import package::engine::movement::root_motion::{IN_PLACE, loadClip, rootTravel, strayOf, travelBetween};
import package::engine::movement::route::{loadRoute, sampleRoute};
import package::engine::movement::shown_clips::{CLIP, ShownClips, shownClips};

// What the shader is specialised for: it writes animation records in place of placements, or some clips have root motion.
const ANIMATIONS = 1u;
const ROOT_MOTION = 2u;

// The most pictures that an impostor has in a second.
const STEPS_A_SECOND = 60.0;

// `place` is a position and degrees about Y, which add to the record's rotation.
fn travelled(record: Placement, place: vec4f, travel: vec3f) -> vec4f {
  let rotation = rotationOf(record, place.w);
  let step = vec3f(travel.x, 0.0, travel.y) * record.scale;
  let turnedStep = step + 2.0 * cross(rotation.xyz, cross(rotation.xyz, step) + rotation.w * step);
  return place + vec4f(turnedStep, travel.z * sign(record.scale.x * record.scale.z));
}

// The times of the stand-in's two clips. A picture of a clip that strays is moved back by as far as it had at that
// picture's own time, or it would shiver.
fn impostorTimes(block: Block, shown: ShownClips) -> vec2f {
  let words = shown.impostorWords;
  let strays = (words.x & IN_PLACE) != 0u && loadClip(block, words.x).steps + loadClip(block, words.y).steps != 0u;
  let time = dot(shown.impostorTimes, vec2f(0.5));
  return shown.impostorTimes * select(1.0, floor(time * STEPS_A_SECOND + 0.5) / STEPS_A_SECOND / max(time, 1e-9), strays);
}

// With no time elapsed, some fields are free. `goal` is where the mesh is drawn, and `position` the impostor. `glide` is -1
// less the block's index.
fn resolvePlacement(index: u32, member: u32) -> array<vec4u, 4> {
  let block = loadBlock(index);
  let record = placementAt(block.placements + 4u * member);
  let elapsed = elapsedSince(record.second, record.fraction);
  var place = vec4f(mix(record.position, record.goal, progress(elapsed, record.glide)), turnLeft(record, elapsed));
  var secondsToGo = record.glide;
  if block.routes != 0u {
    let route = loadRoute(block.routes + 2u * member);
    if route.count != 0u {
      place = vec4f(0.0, 0.0, 0.0, place.w) + sampleRoute(route, block.points, elapsed);
      secondsToGo = select((route.end - route.start) / route.speed, 1e30, route.lap > 0.0);
    }
  }
  if has(ROOT_MOTION) {
    if block.animations != 0u {
      // A glide or a path moves the member in place of its clips.
      let animation = animationIn(block.animations, member);
      let arrival = f32(record.second - animation.second) + record.fraction - animation.fraction + secondsToGo;
      place = travelled(record, place, rootTravel(block, animation, select(0.0, max(arrival, 0.0), secondsToGo > 0.0)));
    }
  }
  if block.ground != 0u { place.y = groundHeight(block.ground, place.xz); }

  var mesh = place;
  var impostor = place;
  if has(ROOT_MOTION) {
    if block.animations != 0u {
      let shown = shownClips(block, member);
      var stray = vec3f();
      for (var clip = 0u; clip < 4u && shown.weights[min(clip, 3u)] > 0.0; clip++) {
        stray += shown.weights[clip] * strayOf(block, shown.words[clip], shown.times[clip]);
      }
      mesh = travelled(record, place, travelBetween(stray / dot(shown.weights, vec4f(1.0)), vec3f()));
      let times = impostorTimes(block, shown);
      let pictured = (strayOf(block, shown.impostorWords.x, times.x) + strayOf(block, shown.impostorWords.y, times.y)) / 2.0;
      impostor = travelled(record, vec4f(place.xyz, mesh.w), vec3f(-pictured.xy, 0.0));
    }
  }
  return array(
    vec4u(bitcast<vec3u>(impostor.xyz), bitcast<u32>(frame.second)),
    bitcast<vec4u>(vec4f(record.scale, mesh.w)),
    bitcast<vec4u>(vec4f(mesh.xyz, frame.fraction)),
    // The turn has all its time before it, so it shows in full.
    vec4u(record.rotation, bitcast<u32>(-1.0 - f32(index)), record.state | 0xffffu),
  );
}

// `fade` holds the impostor's main layer, with half its weight after the point, and `speed` its time.
fn resolveAnimation(index: u32, member: u32) -> array<vec4u, 4> {
  let block = loadBlock(index);
  let shown = shownClips(block, member);
  let hasLayers = isLayered(block, index, member);
  let weights = vec4u(shown.weights * 65535.0 + 0.5) << vec4u(16u);
  let impostorClip = f32(8192u | shown.impostorClip) + select(0.0, 0.5, shown.impostorWeight >= 0.999 && !hasLayers);
  let time = dot(impostorTimes(block, shown), vec2f(0.5));
  return array(
    (shown.words & vec4u(CLIP)) | weights | vec4u(RESOLVED | select(0u, SHOWS_LAYERS, hasLayers), 0u, 0u, 0u),
    bitcast<vec4u>(shown.times),
    vec4u(bitcast<vec2u>(vec2f(time, impostorClip)), bitcast<u32>(frame.second), bitcast<u32>(frame.fraction)),
    vec4u(),
  );
}

// The first row of a block's records in the members' array, how many rows make one, and how many there are.
fn targetOf(block: Block) -> vec3u {
  if has(ANIMATIONS) { return vec3u(block.animationTarget, 3u, select(0u, block.count, block.animations != 0u)); }
  return vec3u(block.placementTarget, 4u, block.count);
}

fn resolveRecord(index: u32, member: u32) -> array<vec4u, 4> {
  if has(ANIMATIONS) { return resolveAnimation(index, member); } else { return resolvePlacement(index, member); }
}
