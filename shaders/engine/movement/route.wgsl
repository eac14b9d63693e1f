// A member's way along a path of straight legs and round corners. The CPU twin is src/engine/movement/paths/route-curve.ts.
//
// A path is cut into pieces at the middles of its legs, so that each piece has one point. A point's row holds xyz, and the
// distance along the path at which its piece starts.
import package::engine::clip_time::clipTime;
import package::engine::member::{Elapsed, TURN_SECONDS};
import package::engine::movement::block::{blockFloats, blockWords};
import package::engine::quaternion::turnAbout;

// It starts at the moment of the member's placement.
struct Route {
  // Among the block's points.
  first: u32,
  // 0 for a member that is on no path. FACES may be added.
  count: u32,
  // The distance at the start.
  start: f32,
  speed: f32,
  radius: f32,
  // The distance at which the member stops or, if `lap` is above 0, goes back by so much.
  end: f32,
  lap: f32,
  // Degrees. The member's rotation faces this way, and the path's turns from there add to it.
  heading: f32,
}

const FACES = 2147483648u;

fn loadRoute(row: u32) -> Route {
  let a = blockWords(row);
  let b = blockFloats(row + 1u);
  return Route(a.x, a.y, bitcast<f32>(a.z), bitcast<f32>(a.w), b.x, b.y, b.z, b.w);
}

fn distanceAlong(route: Route, elapsed: Elapsed) -> f32 {
  let gone = route.start + route.speed * max(f32(elapsed.seconds) + elapsed.fraction, 0.0);
  if gone < route.end || route.lap == 0.0 { return min(gone, route.end); }
  let lapStart = route.end - route.lap;
  return lapStart + clipTime(route.start - lapStart, route.speed, elapsed, route.lap, true);
}

// Degrees from +Z towards +X. A GPU's atan2 is undefined where its second argument is 0.
fn headingOf(direction: vec3f) -> f32 {
  return degrees(atan2(direction.x, select(direction.z, 1e-12, abs(direction.z) < 1e-12)));
}

// xyz: the position. w: the degrees by which the member has turned.
fn sampleRoute(route: Route, points: u32, elapsed: Elapsed) -> vec4f {
  let along = distanceAlong(route, elapsed);
  let first = points + route.first;
  let last = first + (route.count & ~FACES) - 1u;
  var low = first;
  var high = last;
  while low < high {
    let middle = (low + high + 1u) / 2u;
    if blockFloats(middle).w <= along { low = middle; } else { high = middle - 1u; }
  }
  let point = blockFloats(low);
  let legIn = point.xyz - blockFloats(max(low, first + 1u) - 1u).xyz;
  let legOut = blockFloats(min(low + 1u, last)).xyz - point.xyz;
  let halves = vec2f(length(legIn), length(legOut)) / 2.0;
  let inward = normalize(select(legIn, legOut, low == first));
  let outward = normalize(select(legOut, legIn, low == last));

  // Of half the corner's angle.
  let sine = length(outward - inward) / 2.0;
  let cosine = length(outward + inward) / 2.0;
  let halfAngle = atan2(sine, max(cosine, 1e-12));
  // A sharp corner gets a smaller arc, so that an about-turn reaches its point.
  let radius = min(route.radius * min(1.0, 2.0 * cosine * cosine), min(halves.x, halves.y) * cosine / max(sine, 1e-6));
  let trim = radius * sine / max(cosine, 1e-6);
  let halfArc = radius * halfAngle;
  let sides = halves - trim + halfArc;
  let past = along - point.w - sides.x;

  let onArc = clamp(past, -halfArc, halfArc);
  var position = point.xyz - trim * inward + (past - onArc) * select(outward, inward, past < 0.0);
  if halfArc > 0.0 {
    // The chord from the arc's start points half as far round as the arc has come.
    let swept = turnAbout(vec3f(1.0, 0.0, 0.0), degrees((onArc + halfArc) / radius));
    let across = outward - dot(inward, outward) * inward;
    position += 2.0 * radius * swept.x * (swept.w * inward + swept.x * across / max(length(across), 1e-12));
  }
  if (route.count & FACES) == 0u { return vec4f(position, 0.0); }

  // A tight corner still takes as long as any turn does.
  let halfTurn = min(max(halfArc, route.speed * TURN_SECONDS / 2.0), min(sides.x, sides.y));
  let before = headingOf(inward);
  let change = headingOf(outward) - before;
  let share = saturate(0.5 + 0.5 * past / max(halfTurn, 1e-12));
  return vec4f(position, before + share * (change - 360.0 * ceil(change / 360.0 - 0.501)) - route.heading);
}
