// Draws impostors into the shadow map, with each texel at its own depth. `frame` is the light's view.
import package::engine::affine::transformPoint;
import package::engine::frame::frame;
import package::engine::impostors::quad::{QuadVertex, depthLine, quadClip, quadCorner};
import package::engine::impostors::texel::{atlasSampler, colorAtlas, depthAtlas, dither};

// In the map's texels. It does what the meshes' slope bias does, and covers the error of a filtered depth.
const BIAS = 2.0;

struct Caster {
  @builtin(position) clip: vec4f,
  @location(0) uv: vec2f,
  // The map's depth for a texel's depth of 0.
  @location(1) nearest: f32,
  @location(2) @interpolate(flat) uvLimits: vec4f,
  // What a texel's depth of 1 adds.
  @location(3) @interpolate(flat) span: f32,
  // Of the dither, so that members which overlap take other texels.
  @location(4) @interpolate(flat) shift: f32,
  @location(5) @interpolate(flat) opacity: f32,
}

@vertex
fn vertex(in: QuadVertex) -> Caster {
  let corner = quadCorner(in);
  let line = depthLine(corner);
  let clip = frame.viewProjection * vec4f(transformPoint(corner.root, corner.inModel), 1.0);
  let nearest = frame.viewProjection * vec4f(line[0] + frame.forward * BIAS / frame.focalLength, 1.0);
  let span = frame.viewProjection * vec4f(line[1], 0.0);
  let shift = f32((corner.member * 2654435769u) >> 16u) / 65536.0;
  return Caster(quadClip(corner, clip, clip), corner.uv, nearest.z, corner.uvLimits, span.z, shift, corner.opacity * step(corner.transparency, 0.501));
}

@fragment
fn fragment(in: Caster) -> @builtin(frag_depth) f32 {
  let uv = clamp(in.uv, in.uvLimits.xy, in.uvLimits.zw);
  let coverage = textureSampleLevel(colorAtlas, atlasSampler, uv, 0.0).a;
  let depth = textureSampleLevel(depthAtlas, atlasSampler, uv, 0.0).r / max(coverage, 1e-4);
  if coverage * in.opacity <= fract(dither(in.clip.xy) + in.shift) { discard; }
  return saturate(in.nearest + depth * in.span);
}
