// The light of the surroundings, as src/view/environment/prefilter.ts has blurred it for each roughness.
import package::engine::features::{FILTERED, has};
import package::render::scenery::scenery;

@group(0) @binding(30) var radianceCube: texture_cube<f32>;
@group(0) @binding(43) var environmentSampler: sampler;

// Of the last level, which is for a roughness of 1.
const ROUGHEST_SIDE = 8u;

fn radiance(direction: vec3f, roughness: f32) -> vec3f {
  let lastLevel = log2(f32(textureDimensions(radianceCube).x / ROUGHEST_SIDE));
  return textureSampleLevel(radianceCube, environmentSampler, direction, lastLevel * roughness * (2.0 - roughness)).rgb;
}

// What a white matt surface sends back. The roughest lobe is the cosine. Normals that spread see more of all sides.
fn irradiance(normal: vec3f, coherence: f32) -> vec3f {
  let facing = textureSampleLevel(radianceCube, environmentSampler, normal, 16.0).rgb;
  if has(FILTERED) { return mix(scenery.meanRadiance, facing, coherence); }
  return facing;
}
