// The powers are polynomials, which cost less and are off by under a fifth of an 8-bit step.

fn toLinear(srgb: vec3f) -> vec3f {
  let curve = 0.00117 + srgb * (0.025847 + srgb * (0.574322 + srgb * (0.501729 - 0.103067 * srgb)));
  return select(curve, srgb / 12.92, srgb <= vec3f(0.04045));
}

fn toSrgb(light: vec3f) -> vec3f {
  let shown = saturate(light);
  let root = sqrt(shown);
  let curve = (1.514832 * root - 0.039981) + shown * ((1.96661 * root - 1.380186) + shown * (0.483133 * root - 1.544408));
  return select(curve, 12.92 * shown, shown <= vec3f(0.0031308));
}

// From the three low bytes of a word.
fn unpackColor(word: u32) -> vec3f {
  return vec3f((vec3u(word) >> vec3u(0u, 8u, 16u)) & vec3u(255u)) / 255.0;
}
