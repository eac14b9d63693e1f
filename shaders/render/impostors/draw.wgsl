// Draws impostors, lit. With BLENDED it draws them whole; without, only their solid texels, to give those a depth.
import package::engine::affine::{transformNormal, transformPoint};
import package::engine::appearance::channelColors;
import package::engine::color::{toLinear, toSrgb};
import package::engine::features::{BLENDED, FOG, POINT_LIGHTS, SHADOWED, SHINY, VARIED, has};
import package::engine::frame::frame;
import package::engine::member::{RECEIVES_NO_SHADOW, hasFlag, loadLooks, tint};
import package::engine::impostors::quad::{QuadVertex, depthLine, quadClip, quadCorner};
import package::engine::impostors::texel::{atlasSampler, brightest, colorAtlas, depthAtlas, finishAtlas, recolor, shapeAtlas};
import package::render::scenery::fogged;
import package::render::shading::shade;
import package::render::shadows::ignoresShadows;
import package::render::surface::{Surface, towardsEye};

// For each unit by which the inverse length of a mean normal exceeds 1.
const NORMAL_VARIANCE = 0.2;

struct Varyings {
  @builtin(position) clip: vec4f,
  @location(0) uv: vec2f,
  @location(1) position: vec3f,
  @location(2) @interpolate(flat) uvLimits: vec4f,
  // The axes of the picture's normals.
  @location(3) @interpolate(flat) right: vec3f,
  @location(4) @interpolate(flat) up: vec3f,
  @location(5) @interpolate(flat) toward: vec3f,
  // w is `tintsGlow`.
  @location(6) @interpolate(flat) tint: vec4f,
  // w is the shininess.
  @location(7) @interpolate(flat) specular: vec4f,
  // w is `opacity`.
  @location(8) @interpolate(flat) view: vec4f,
  // From a depth of 0 to one of 1. w is 1 for a member that receives no shadow.
  @location(9) @interpolate(flat) inwards: vec4f,
  @location(10) @interpolate(flat) channels: vec3u,
}

@vertex
fn vertex(in: QuadVertex) -> Varyings {
  let corner = quadCorner(in);
  let sheet = corner.sheet;
  let root = corner.root;
  let position = transformPoint(root, corner.inModel);
  let lifted = transformPoint(root, corner.inModel + (1.0 - corner.side.y) * sheet.lift * sheet.toward);
  let right = normalize(sheet.across - sheet.tilt.y * sheet.toward);
  var line = mat2x3f(position, vec3f());
  if has(POINT_LIGHTS | SHADOWED) { line = depthLine(corner); }
  var inwards = vec4f(line[1], 0.0);
  @if(FULL) if has(SHADOWED) { inwards.w = f32(hasFlag(corner.member, RECEIVES_NO_SHADOW)); }
  var channels = vec3u();
  if has(VARIED) { channels = channelColors(loadLooks(corner.member).appearance); }
  return Varyings(
    quadClip(corner, frame.viewProjection * vec4f(position, 1.0), frame.viewProjection * vec4f(lifted, 1.0)),
    corner.uv,
    line[0],
    corner.uvLimits,
    transformNormal(root, right).xyz,
    transformNormal(root, cross(sheet.toward, right)).xyz,
    transformNormal(root, sheet.toward).xyz,
    vec4f(tint(corner.member), sheet.tintsGlow),
    vec4f(sheet.specular, sheet.shininess),
    vec4f(towardsEye(position), corner.opacity * (1.0 - corner.transparency)),
    inwards,
    channels,
  );
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
  let uv = clamp(in.uv, in.uvLimits.xy, in.uvLimits.zw);
  let texel = textureSampleLevel(colorAtlas, atlasSampler, uv, 0.0);
  if !has(BLENDED) {
    if texel.a * in.view.w < 0.75 { discard; }
    return vec4f();
  }
  let perCoverage = 1.0 / max(texel.a, 1e-4);
  let shape = textureSampleLevel(shapeAtlas, atlasSampler, uv, 0.0) * (2.0 * perCoverage) - 1.0;
  var srgb = texel.rgb * perCoverage;
  if has(VARIED) { srgb = recolor(srgb, textureSampleLevel(depthAtlas, atlasSampler, uv, 0.0).gba * perCoverage, in.channels); }
  let color = toLinear(srgb);
  let glow = saturate(shape.w / max(brightest(srgb), 0.05));
  let normal = mat3x3f(in.right, in.up, in.toward) * shape.xyz;
  let inverseLength = inverseSqrt(max(dot(normal, normal), 1e-6));

  var surface = Surface();
  if has(FOG | POINT_LIGHTS | SHADOWED) { surface.position = in.position; }
  if has(POINT_LIGHTS | SHADOWED) { surface.position += in.inwards.xyz * textureSampleLevel(depthAtlas, atlasSampler, uv, 0.0).r * perCoverage; }
  surface.normal = normal * inverseLength;
  surface.coherence = min(1.0 / inverseLength, 1.0);
  surface.view = in.view.xyz;
  surface.color = color * in.tint.rgb * (1.0 - glow);
  surface.emissive = color * mix(vec3f(1.0), in.tint.rgb, in.tint.w) * glow;
  surface.openness = 1.0;
  @if(FULL) ignoresShadows = in.inwards.w > 0.0;
  @if(IBL) {
    let finish = saturate(textureSampleLevel(finishAtlas, atlasSampler, uv, 0.0).xyz * perCoverage);
    // Toksvig's estimate: the variance of the normals adds to that of the facets.
    let alpha = finish.x * finish.x;
    surface.roughness = min(sqrt(sqrt(alpha * alpha + NORMAL_VARIANCE * max(inverseLength - 1.005, 0.0))), 1.0);
    surface.metallic = finish.y;
    surface.openness = finish.z;
  }
  if has(SHINY) {
    // Toksvig's factor: spread normals make a highlight wider and dimmer. Rounding alone takes up to 0.5% off the length.
    let sharpness = 1.0 / (1.0 + 4.0 * in.specular.w * max(inverseLength - 1.005, 0.0));
    let strength = saturate(-shape.w);
    surface.shininess = in.specular.w * sharpness;
    surface.specular = in.specular.rgb * strength * strength * (1.0 + surface.shininess) / (1.0 + in.specular.w);
  }
  return fogged(toSrgb(shade(surface)), surface.position) * (texel.a * in.view.w);
}
