// What a draw of one batch is given.
import package::features::{MORPHED, has};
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
  // In a batch without morphs: where an instance is several members, how far on this one's palette is.
  @location(6) morphList: u32,
  // The same for the whole draw: the first member's first palette entry, and the entries an instance.
  @location(7) run: vec2u,
}

// Where the palette of a vertex's member starts.
fn firstEntryOf(in: Vertex, instance: u32) -> u32 {
  return in.run.x + instance * in.run.y + select(in.morphList, 0u, has(MORPHED));
}
