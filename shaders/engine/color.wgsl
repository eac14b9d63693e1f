fn toLinear(srgb: vec3f) -> vec3f {
  return select(pow((srgb + 0.055) / 1.055, vec3f(2.4)), srgb / 12.92, srgb <= vec3f(0.04045));
}

// The power is a polynomial in the square root, which costs less and is off by under a tenth of an 8-bit step.
fn toSrgb(light: vec3f) -> vec3f {
  let shown = saturate(light);
  let root = sqrt(shown);
  let curve = (1.514832 * root - 0.039981) + shown * ((1.96661 * root - 1.380186) + shown * (0.483133 * root - 1.544408));
  return select(curve, 12.92 * shown, shown <= vec3f(0.0031308));
}
