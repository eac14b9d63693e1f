// A texel stands for many surfaces, whose normals spread. Its `coherence` is the length of their mean.

// Their mean cosine to a direction, counting none below 0. `incidence` is the cosine of the mean normal. The result is
// less than that towards the direction, and more at right angles to it, where some of the surfaces still face it.
fn spreadCosine(incidence: f32, coherence: f32) -> f32 {
  let mean = incidence * coherence;
  return 0.5 * (mean + sqrt(mean * mean + 0.12 * saturate(1.0 - coherence * coherence)));
}
