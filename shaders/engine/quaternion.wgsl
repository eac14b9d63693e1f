const QUARTER_TURN = 1.5707963268;

// sin(x) / x for |x| up to a quarter turn. The built-in `sin` may be off by 2^-11, which a long chain shows.
fn sinc(x: vec2f) -> vec2f {
  let s = x * x;
  return 1.0 + s * (-1.0 / 6.0 + s * (1.0 / 120.0 + s * (-1.0 / 5040.0 + s * (1.0 / 362880.0 - s / 39916800.0))));
}

// Takes the short way.
fn slerp(start: vec4f, end: vec4f, t: f32) -> vec4f {
  let cosine = dot(start, end);
  let shares = vec2f(1.0 - t, t);
  let weights = shares * sinc(shares * acos(min(abs(cosine), 1.0)));
  return normalize(weights.x * start + select(weights.y, -weights.y, cosine < 0.0) * end);
}

// `axis` has length 1; `angle` is in degrees, of any size.
fn turnAbout(axis: vec3f, angle: f32) -> vec4f {
  let halfAngle = radians(angle - 360.0 * floor(angle / 360.0 + 0.5)) / 2.0;
  let angles = vec2f(halfAngle, QUARTER_TURN - abs(halfAngle));
  let sineCosine = angles * sinc(angles);
  return vec4f(axis * sineCosine.x, sineCosine.y);
}

fn multiplyQuaternions(a: vec4f, b: vec4f) -> vec4f {
  return vec4f(a.w * b.xyz + b.w * a.xyz + cross(a.xyz, b.xyz), a.w * b.w - dot(a.xyz, b.xyz));
}
