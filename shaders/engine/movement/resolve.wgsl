// Works out where a moving member is now and what it shows, and states that as plain records whose moment is the frame's.
// No other shader then has to know what moves it. The CPU twin is src/engine/movement/movement.ts.
import package::engine::frame::frame;
import package::engine::impostor::RESOLVED;
import package::engine::member::{Placement, elapsedSince, placementAt, progress, rotationOf, turnLeft};
import package::engine::movement::block::{animationIn, loadBlock};
import package::engine::movement::ground::groundHeight;
import package::engine::movement::joint_layers::isLayered;
import package::engine::movement::root_motion::{IN_PLACE, rootTravel, strayOf, travelBetween};
import package::engine::movement::route::{loadRoute, sampleRoute};
import package::engine::movement::shown_clips::{CLIP, ShownClips, shownClips};

// The most pictures that an impostor has in a second.
const STEPS_A_SECOND = 60.0;

// `place` is a position and degrees about Y, which add to the record's rotation.
fn travelled(record: Placement, place: vec4f, travel: vec3f) -> vec4f {
  let rotation = rotationOf(record, place.w);
  let step = vec3f(travel.x, 0.0, travel.y) * record.scale;
  let turnedStep = step + 2.0 * cross(rotation.xyz, cross(rotation.xyz, step) + rotation.w * step);
  return place + vec4f(turnedStep, travel.z * sign(record.scale.x * record.scale.z));
}

// The four rows of a `Placement`, and the three of an `Animation` if the block has any.
//
// With no time elapsed, some of their fields are free. `goal` is where the mesh is drawn, and `position` the impostor.
// `glide` is -1 or, if layers show, -2 less the block's index. `fade` holds the impostor's main layer, with half its weight
// after the point, and `speed` its time.
fn resolveMember(index: u32, member: u32) -> array<vec4u, 7> {
  let block = loadBlock(index);
  let record = placementAt(block.placements + 4u * member);
  let elapsed = elapsedSince(record.second, record.fraction);
  var place = vec4f(mix(record.position, record.goal, progress(elapsed, record.glide)), turnLeft(record, elapsed));
  var journey = record.glide;
  if block.routes != 0u {
    let route = loadRoute(block.routes + 2u * member);
    if route.count != 0u {
      place = vec4f(0.0, 0.0, 0.0, place.w) + sampleRoute(route, block.points, elapsed);
      journey = select((route.end - route.start) / route.speed, 1e30, route.lap > 0.0);
    }
  }

  var shown = ShownClips();
  var hasLayers = false;
  if block.animations != 0u {
    shown = shownClips(block, member);
    hasLayers = isLayered(block, index, member);
    // A glide or a path moves the member in place of its clips.
    let animation = animationIn(block.animations, member);
    let arrival = f32(record.second - animation.second) + record.fraction - animation.fraction + journey;
    let travel = rootTravel(block, animation, select(0.0, max(arrival, 0.0), journey > 0.0));
    if any(travel != vec3f()) { place = travelled(record, place, travel); }
  }
  if block.ground != 0u { place.y = groundHeight(block.ground, place.xz); }

  var mesh = place;
  var impostor = place;
  var standInTime = dot(shown.standInTimes, vec2f(0.5));
  if any((shown.words & vec4u(IN_PLACE)) != vec4u()) {
    var stray = vec3f();
    for (var clip = 0u; clip < shown.count; clip++) {
      stray += shown.weights[clip] * strayOf(block, shown.words[clip], shown.times[clip]);
    }
    mesh = travelled(record, place, travelBetween(stray / dot(shown.weights, vec4f(1.0)), vec3f()));
    // A picture has strayed as far as its own clips had, at its own time.
    let stepTime = floor(standInTime * STEPS_A_SECOND + 0.5) / STEPS_A_SECOND;
    let times = shown.standInTimes * stepTime / max(standInTime, 1e-9);
    let pictured = (strayOf(block, shown.standInWords.x, times.x) + strayOf(block, shown.standInWords.y, times.y)) / 2.0;
    impostor = travelled(record, vec4f(place.xyz, mesh.w), vec3f(-pictured.xy, 0.0));
    standInTime = stepTime;
  }

  let weights = vec4u(shown.weights * 65535.0 + 0.5) << vec4u(16u);
  let standIn = f32(8192u | shown.standIn) + select(0.0, 0.5, shown.standInWeight >= 0.999 && !hasLayers);
  return array(
    vec4u(bitcast<vec3u>(impostor.xyz), bitcast<u32>(frame.second)),
    bitcast<vec4u>(vec4f(record.scale, mesh.w)),
    bitcast<vec4u>(vec4f(mesh.xyz, frame.fraction)),
    // The turn has all its time before it, so it shows in full.
    vec4u(record.rotation, bitcast<u32>(select(-1.0, -2.0 - f32(index), hasLayers)), record.state | 0xffffu),
    (shown.words & vec4u(CLIP)) | weights | vec4u(RESOLVED, 0u, 0u, 0u),
    bitcast<vec4u>(shown.times),
    vec4u(bitcast<vec2u>(vec2f(standInTime, standIn)), bitcast<u32>(frame.second), bitcast<u32>(frame.fraction)),
  );
}
