// Fog, and the uniforms of all scenery, which are written by src/render/scenery/scenery-frame.ts.
import package::engine::features::{FOG, has};
import package::engine::frame::frame;

// One view of the light that casts shadows, and one layer of its map.
struct Cascade {
  // To a place and a depth in the layer, each from 0 to 1.
  toMap: mat3x4f,
  // The width of a texel, in the scene's units.
  texel: f32,
  // Of the filter, in texels.
  radius: f32,
  // The view's width over its depth.
  flatness: f32,
}

struct Scenery {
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
  floorOpacity: f32,
  @if(FULL) cascadeCount: f32,
  // Nearest first.
  @if(FULL) cascades: array<Cascade, 3>,
  // Of the environment's light over all directions.
  @if(IBL) meanRadiance: vec3f,
  @if(IBL) exposure: f32,
}

@group(0) @binding(16) var<uniform> scenery: Scenery;

// How much of a point the fog hides. Without perspective, depth stands for distance.
fn fogShare(position: vec3f) -> f32 {
  if !has(FOG) { return 0.0; }
  let away = mix(dot(position, frame.forward), length(position), frame.perspective);
  return saturate((away - scenery.fogStart) * scenery.fogSlope);
}

// An opaque sRGB colour as it shows from `position`, premultiplied.
fn fogged(srgb: vec3f, position: vec3f) -> vec4f {
  @if(FULL) if has(FOG) { return mix(vec4f(srgb, 1.0), scenery.fogColor, fogShare(position)); }
  return vec4f(srgb, 1.0);
}
