// Impostors that three.js lights. A texel is as in engine/impostors/texel.wgsl, but for two things. A finish below a half
// is the metalness or, under Phong, the highlight's strength. And the roughness takes the place of the depth.
import package::engine::affine::{transformNormal, transformPoint};
import package::engine::appearance::channelColors;
import package::engine::color::{toLinear, toSrgb};
import package::engine::features::{VARIED, has};
import package::engine::frame::frame;
import package::engine::member::{loadLooks, tint};
import package::engine::impostors::quad::{QuadVertex, quadCorner};
import package::engine::impostors::texel::{brightest, recolor};

struct ImpostorVertex {
  // From the eye.
  position: vec3f,
  uv: vec2f,
  uvLimits: vec4f,
  // The axes of the picture's normals.
  axes: mat3x3f,
  // w multiplies the coverage.
  tint: vec4f,
  // w is the sheet's `tintsGlow`.
  channels: vec4u,
}

fn impostorVertex(index: u32, instance: u32, run: vec4u) -> ImpostorVertex {
  let corner = quadCorner(QuadVertex(index, instance, run));
  let sheet = corner.sheet;
  let root = corner.root;
  let onQuad = transformPoint(root, corner.inModel);
  // It comes along its line of sight until it is clear of the ground.
  let depth = dot(onQuad, frame.forward);
  let lift = (1.0 - corner.side.y) * sheet.lift * dot(vec4f(sheet.toward, 0.0) * root, frame.forward);
  let position = onQuad + lift * mix(frame.forward, onQuad / max(depth, 1e-20), frame.perspective);
  let right = normalize(sheet.across - sheet.tilt.y * sheet.toward);
  let up = cross(sheet.toward, right);
  var channels = vec3u();
  if has(VARIED) { channels = channelColors(loadLooks(corner.member).appearance); }
  return ImpostorVertex(
    select(vec3f(), position, corner.isListed),
    corner.uv,
    corner.uvLimits,
    mat3x3f(transformNormal(root, right).xyz, transformNormal(root, up).xyz, transformNormal(root, sheet.toward).xyz),
    vec4f(tint(corner.member), corner.opacity * (1.0 - corner.transparency)),
    vec4u(channels, u32(sheet.tintsGlow)),
  );
}

// `finish` is the roughness and the metalness. `channel` counts from 1, and is 0 for none. Gives a column for each layer.
fn encodeTexel(diffuse: vec3f, emissive: vec3f, normal: vec3f, finish: vec2f, channel: f32) -> mat3x4f {
  let color = diffuse + emissive;
  let encoded = toSrgb(color);
  let glow = brightest(emissive) / max(brightest(color), 1e-6);
  let shares = brightest(encoded) * vec3f(vec3f(round(channel)) == vec3f(1.0, 2.0, 3.0));
  let shape = vec4f(normal, select(-finish.y, glow * brightest(encoded), glow > 0.02));
  return mat3x4f(vec4f(encoded, 1.0), 0.5 + 0.5 * shape, vec4f(finish.x, shares));
}

struct Decoded {
  diffuse: vec3f,
  emissive: vec3f,
  alpha: f32,
  // The mean, in the picture's space. It is shorter the more the normals spread.
  normal: vec3f,
  roughness: f32,
  metalness: f32,
}

fn decodeTexel(texel: mat3x4f, ownTint: vec4f, channels: vec4u) -> Decoded {
  let mean = texel * (1.0 / max(texel[0].a, 1e-4));
  let shape = 2.0 * mean[1] - 1.0;
  var srgb = mean[0].rgb;
  if has(VARIED) { srgb = recolor(srgb, mean[2].gba, channels.xyz); }
  let color = toLinear(srgb);
  let glow = saturate(shape.w / max(brightest(srgb), 0.05));
  let emissive = color * glow * mix(vec3f(1.0), ownTint.rgb, f32(channels.w));
  return Decoded(color * ownTint.rgb * (1.0 - glow), emissive, texel[0].a * ownTint.a, shape.xyz, mean[2].r, saturate(-shape.w));
}
