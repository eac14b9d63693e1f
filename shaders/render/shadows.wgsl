// The shadows of the first light. src/render/scenery/cascades.ts fits its views.
import package::engine::affine::transformPoint;
import package::render::scenery::{Cascade, scenery};

@group(0) @binding(17) var shadowMap: texture_depth_2d_array;
@group(0) @binding(18) var shadowSampler: sampler_comparison;

const SHADOW_MAP_SIZE = 2048u;
// Three eighths of a quarter turn, so that no ring's taps line up with another's.
const NEXT_RING = mat2x2f(0.83147, 0.55557, -0.55557, 0.83147);
// Of a receiver, as the light sees it. Steeper ones get little of that light anyway.
const STEEPEST = 4.0;

// For a draw that has the members of many crowds, of which some may receive none.
var<private> ignoresShadows: bool;

// A tap follows the receiver's plane where that comes nearer the light, so that a wide filter does not find the receiver itself.
fn shadowTap(place: vec3f, layer: i32, slope: vec2f, offset: vec2f) -> f32 {
  return textureSampleCompareLevel(shadowMap, shadowSampler, place.xy + offset, layer, place.z + min(dot(slope, offset), 0.0));
}

// A disc of taps, in rings of four: one ring for each texel of its radius.
fn filteredShadow(cascade: Cascade, layer: i32, place: vec3f, normal: vec3f) -> f32 {
  let facing = vec4f(normal, 0.0) * cascade.toMap;
  let tilt = facing.xy * cascade.flatness / max(-facing.z, 1e-20);
  // The casters' own bias covers the first texel.
  let slope = clamp(tilt, vec2f(-STEEPEST), vec2f(STEEPEST)) * cascade.flatness * (1.0 - 1.0 / cascade.radius);
  let rings = ceil(cascade.radius);
  var spoke = vec2f(0.70711 * cascade.radius / f32(SHADOW_MAP_SIZE));
  var sum = 0.0;
  var ring = 0.5;
  loop {
    let a = spoke * sqrt(ring / rings);
    let b = vec2f(-a.y, a.x);
    sum += shadowTap(place, layer, slope, a) + shadowTap(place, layer, slope, -a);
    sum += shadowTap(place, layer, slope, b) + shadowTap(place, layer, slope, -b);
    spoke = NEXT_RING * spoke;
    ring += 1.0;
    continuing { break if ring > rings; }
  }
  return sum / (4.0 * rings);
}

// The share of the first light that reaches a point. Over its outer sixth, each cascade gives way to the next, or to none.
fn unshadowed(position: vec3f, normal: vec3f) -> f32 {
  if ignoresShadows || scenery.cascadeCount == 0.0 { return 1.0; }
  var lit = 0.0;
  var undecided = 1.0;
  var layer = 0;
  loop {
    let cascade = scenery.cascades[layer];
    // Lifting the point keeps a surface from shading itself. What lies beyond the map's depths is behind every caster.
    let place = saturate(transformPoint(cascade.toMap, position + normal * cascade.texel));
    let share = undecided * (1.0 - smoothstep(5.0 / 12.0, 0.5, distance(place.xy, vec2f(0.5))));
    if share > 0.0 { lit += share * filteredShadow(cascade, layer, place, normal); }
    undecided -= share;
    layer++;
    continuing { break if undecided == 0.0 || f32(layer) == scenery.cascadeCount; }
  }
  return lit + undecided;
}
