// Works out where a moving member is now, and states that as a plain record whose moment is the frame's. No other shader
// then has to know what moves it. The CPU twin is src/engine/movement/movement.ts.
import package::engine::frame::frame;
import package::engine::member::{elapsedSince, placementAt, progress, turnLeft};
import package::engine::movement::block::Block;
import package::engine::movement::ground::groundHeight;
import package::engine::movement::route::{loadRoute, sampleRoute};

// The rows of a `Placement`.
fn resolvePlacement(block: Block, member: u32) -> array<vec4u, 4> {
  let record = placementAt(block.placements + 4u * member);
  let elapsed = elapsedSince(record.second, record.fraction);
  var position = mix(record.position, record.goal, progress(elapsed, record.glide));
  var turn = turnLeft(record, elapsed);
  if block.routes != 0u {
    let route = loadRoute(block.routes + 2u * member);
    if route.count != 0u {
      let onRoute = sampleRoute(route, block.points, elapsed);
      position = onRoute.xyz;
      turn += onRoute.w;
    }
  }
  if block.ground != 0u { position.y = groundHeight(block.ground, position.xz); }
  // The turn has all its time before it, so it shows in full.
  return array(
    vec4u(bitcast<vec3u>(position), bitcast<u32>(frame.second)),
    bitcast<vec4u>(vec4f(record.scale, turn)),
    bitcast<vec4u>(vec4f(position, frame.fraction)),
    vec4u(record.rotation, 0u, record.state | 0xffffu),
  );
}
