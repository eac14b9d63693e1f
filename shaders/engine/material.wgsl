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
  metallic: f32,
  roughness: f32,
  normalScale: f32,
  occlusionStrength: f32,
}

// A material from its first three rows, for a shader that draws many and has no maps but the colour.
fn unpackMaterial(a: vec4f, b: vec4f, c: vec4f) -> Material {
  return Material(a.xyz, a.w, b.xyz, b.w, c.x, c.y, c.z, c.w, 0.0, 0.0);
}
