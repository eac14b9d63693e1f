// What every way of drawing finds out about a point, before shading.wgsl lights it.
import package::engine::frame::frame;

// Colours are linear. Written by src/engine/pack/pack-material.ts.
struct Material {
  specular: vec3f,
  shininess: f32,
  emissive: vec3f,
  // The alpha from which a masked surface shows, or a partly opaque one is opaque.
  cutoff: f32,
  transmission: f32,
  // A bit for each texture slot that takes a vertex's second pair of texture coordinates.
  secondUvs: f32,
}

// A material from its three rows, for a shader that draws many.
fn unpackMaterial(a: vec4f, b: vec4f, c: vec4f) -> Material {
  return Material(a.xyz, a.w, b.xyz, b.w, c.x, c.y);
}

// Colours are linear, and directions are of length 1.
struct Surface {
  // Relative to the eye.
  position: vec3f,
  // On the side that the eye sees.
  normal: vec3f,
  // Towards the eye.
  view: vec3f,
  color: vec3f,
  alpha: f32,
  specular: vec3f,
  shininess: f32,
  emissive: vec3f,
}

fn towardsEye(position: vec3f) -> vec3f {
  return normalize(mix(-frame.forward, -position, frame.perspective));
}

// A point of a material, before any texture. `color` is the vertices', with the member's tint.
fn plainSurface(base: Material, color: vec4f, position: vec3f, normal: vec3f, view: vec3f) -> Surface {
  return Surface(position, normal, view, color.rgb, color.a, base.specular, base.shininess, base.emissive);
}
