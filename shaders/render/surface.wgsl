// What every way of drawing finds out about a point, before shading.wgsl lights it.
import package::engine::frame::frame;
import package::engine::material::Material;

// Colours are linear, and directions are of length 1.
struct Surface {
  // Relative to the eye.
  position: vec3f,
  // On the side that the eye sees.
  normal: vec3f,
  // With FILTERED, the length that the mean normal had. It falls from 1 as the normals spread.
  coherence: f32,
  // Towards the eye.
  view: vec3f,
  color: vec3f,
  alpha: f32,
  specular: vec3f,
  shininess: f32,
  emissive: vec3f,
  metallic: f32,
  roughness: f32,
  // The share of the surroundings' light that reaches it.
  openness: f32,
}

fn towardsEye(position: vec3f) -> vec3f {
  return normalize(mix(-frame.forward, -position, frame.perspective));
}

// A point of a material, before any texture. `color` is the vertices', with the member's tint.
fn plainSurface(base: Material, color: vec4f, position: vec3f, normal: vec3f, view: vec3f) -> Surface {
  return Surface(position, normal, 1.0, view, color.rgb, color.a, base.specular, base.shininess, base.emissive, base.metallic, base.roughness, 1.0);
}

// A highlight that is narrower than the turn of the normal over one pixel, across or down, would sparkle.
fn withNormalTurn(roughness: f32, across: vec3f, down: vec3f) -> f32 {
  let turn = max(abs(across), abs(down));
  return min(roughness + max(turn.x, max(turn.y, turn.z)), 1.0);
}
