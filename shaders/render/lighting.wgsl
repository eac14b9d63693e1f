// The stage's lights. Written by src/render/lights.ts.

struct Light {
  // w = 0: the unit vector towards a directional light. w = 1: the position of a point light, from the eye.
  place: vec4f,
  color: vec3f,
  // 0 for a light that reaches any distance.
  inverseRange: f32,
}

struct Lighting {
  ambient: vec3f,
  lightCount: u32,
  lights: array<Light, 8>,
}

@group(0) @binding(19) var<uniform> lighting: Lighting;
