// Shadows and fog. The uniforms are written by src/render/scenery/scenery-frame.ts.
import package::engine::affine::transformPoint;
import package::engine::features::{FOG, has};
import package::engine::frame::frame;

struct Scenery {
  // To a place and a depth in the shadow map, each from 0 to 1.
  toShadowMap: mat3x4f,
  // Premultiplied sRGB.
  fogColor: vec4f,
  background: vec4f,
  // Linear.
  floorColor: vec3f,
  // Above the eye.
  floorLevel: f32,
  // The eye's x and z in the grid's cells, less whole hundreds.
  gridOrigin: vec2f,
  cellsAUnit: f32,
  // The distance at which the floor starts to fade.
  floorFadeStart: f32,
  fogStart: f32,
  fogSlope: f32,
  // The width of a texel of the shadow map, in the scene's units.
  shadowTexel: f32,
  floorOpacity: f32,
}

@group(0) @binding(16) var<uniform> scenery: Scenery;
@group(0) @binding(17) var shadowMap: texture_depth_2d;
@group(0) @binding(18) var shadowSampler: sampler_comparison;

const SHADOW_MAP_SIZE = 2048u;

fn shadowTap(place: vec3f, x: f32, y: f32) -> f32 {
  return textureSampleCompareLevel(shadowMap, shadowSampler, place.xy + vec2f(x, y) / f32(SHADOW_MAP_SIZE), place.z);
}

// The share of the first light that reaches a point. Shadows fade over the outer sixth of the map.
fn unshadowed(position: vec3f, normal: vec3f) -> f32 {
  // Lifting the point keeps a surface from shading itself. What lies beyond the map's depths is behind every caster.
  let place = saturate(transformPoint(scenery.toShadowMap, position + normal * scenery.shadowTexel));
  let taps = shadowTap(place, -0.5, -0.5) + shadowTap(place, 0.5, -0.5) + shadowTap(place, -0.5, 0.5) + shadowTap(place, 0.5, 0.5);
  return mix(taps / 4.0, 1.0, smoothstep(5.0 / 12.0, 0.5, distance(place.xy, vec2f(0.5))));
}

// How much of a point the fog hides. Without perspective, depth stands for distance.
fn fogShare(position: vec3f) -> f32 {
  if !has(FOG) { return 0.0; }
  let away = mix(dot(position, frame.forward), length(position), frame.perspective);
  return saturate((away - scenery.fogStart) * scenery.fogSlope);
}

// An opaque sRGB colour as it shows from `position`, premultiplied.
fn fogged(srgb: vec3f, position: vec3f) -> vec4f {
  if !has(FOG) { return vec4f(srgb, 1.0); }
  return mix(vec4f(srgb, 1.0), scenery.fogColor, fogShare(position));
}
