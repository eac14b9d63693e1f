// What a draw of one batch is given.
import package::phong::Material;

@group(0) @binding(5) var<uniform> material: Material;
@group(0) @binding(6) var colorPicture: texture_2d<f32>;
@group(0) @binding(7) var emissivePicture: texture_2d<f32>;
@group(0) @binding(8) var colorSampler: sampler;
@group(0) @binding(9) var emissiveSampler: sampler;

// As src/worker/pack/vertex-layout.ts has it.
struct Vertex {
  @location(0) position: vec3f,
  // w is -1 where the triangles were reversed because the rest pose mirrors them, else 1.
  @location(1) normal: vec4f,
  // For the colour picture, then for the emissive one.
  @location(2) uvs: vec4f,
  @location(3) color: vec4f,
  @location(4) entries: vec4u,
  @location(5) weights: vec4f,
  @location(6) morphList: u32,
  // The same for the whole draw: the first member's first palette entry, and the entries a member.
  @location(7) run: vec2u,
}
