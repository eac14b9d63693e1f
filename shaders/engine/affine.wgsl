// An affine transform is a mat3x4f whose three vectors are the top rows of its 4x4 matrix.

fn affineFrom(translation: vec3f, q: vec4f, scale: vec3f) -> mat3x4f {
  let twice = 2.0 * q.xyz;
  let square = q.xyz * twice;
  let xy = q.x * twice.y;
  let xz = q.x * twice.z;
  let yz = q.y * twice.z;
  let turn = q.w * twice;
  return mat3x4f(
    vec4f(vec3f(1.0 - square.y - square.z, xy - turn.z, xz + turn.y) * scale, translation.x),
    vec4f(vec3f(xy + turn.z, 1.0 - square.x - square.z, yz - turn.x) * scale, translation.y),
    vec4f(vec3f(xz - turn.y, yz + turn.x, 1.0 - square.x - square.y) * scale, translation.z),
  );
}

// `inner` applies first.
fn compose(outer: mat3x4f, inner: mat3x4f) -> mat3x4f {
  return mat3x4f(
    inner * outer[0].xyz + vec4f(0.0, 0.0, 0.0, outer[0].w),
    inner * outer[1].xyz + vec4f(0.0, 0.0, 0.0, outer[1].w),
    inner * outer[2].xyz + vec4f(0.0, 0.0, 0.0, outer[2].w),
  );
}

fn transformPoint(transform: mat3x4f, point: vec3f) -> vec3f {
  return vec4f(point, 1.0) * transform;
}

// xyz: the unit normal after the transform. w: -1 if the transform mirrors, else 1.
fn transformNormal(transform: mat3x4f, normal: vec3f) -> vec4f {
  let cofactors = mat3x3f(
    cross(transform[1].xyz, transform[2].xyz),
    cross(transform[2].xyz, transform[0].xyz),
    cross(transform[0].xyz, transform[1].xyz),
  );
  let handedness = select(1.0, -1.0, dot(transform[0].xyz, cofactors[0]) < 0.0);
  let turned = normal * cofactors;
  return vec4f(turned * handedness * inverseSqrt(max(dot(turned, turned), 1e-36)), handedness);
}
