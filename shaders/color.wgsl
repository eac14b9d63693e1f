fn toLinear(srgb: vec3f) -> vec3f {
  return select(pow((srgb + 0.055) / 1.055, vec3f(2.4)), srgb / 12.92, srgb <= vec3f(0.04045));
}

fn toSrgb(light: vec3f) -> vec3f {
  let shown = saturate(light);
  return select(1.055 * pow(shown, vec3f(1.0 / 2.4)) - 0.055, 12.92 * shown, shown <= vec3f(0.0031308));
}
