// Draws one batch of a model for a run of members, whose palettes lie one after another.
import package::engine::affine::{transformNormal, transformPoint};
import package::render::batch::{Vertex, material};
import package::engine::color::toSrgb;
import package::engine::features::{BLENDED, FLAT, MASKED, MIXED_WINDING, MORPHED, PARTLY_OPAQUE, TINTING, TRANSMISSIVE, TWO_SIDED, UNLIT, has};
import package::engine::frame::frame;
import package::render::shading::shade;
import package::render::surface::{Surface, plainSurface, towardsEye};
import package::render::textures::textured;
import package::render::scenery::{fogShare, fogged};
import package::render::skin::{morphOffsets, paletteVector, skinTransform};

// A pixel's centre can lie far outside a tiny triangle, where its normal and colour would be noise. So these
// are taken among the samples that it covers. Texture coordinates are not: their slopes choose the mipmap.
struct Varyings {
  @builtin(position) clip: vec4f,
  @location(0) position: vec3f,
  // w is negative where the triangles' winding is the wrong way round.
  @location(1) @interpolate(perspective, centroid) normal: vec4f,
  @location(2) uvs: vec4f,
  @location(3) @interpolate(perspective, centroid) color: vec4f,
}

@vertex
fn vertex(in: Vertex, @builtin(instance_index) instance: u32) -> Varyings {
  // The member's first palette entry.
  let first = in.run.x + instance * in.run.y;
  var position = in.position;
  var normal = in.normal.xyz;
  if has(MORPHED) {
    let offsets = morphOffsets(first, in.morphList);
    position += offsets.position;
    normal += offsets.normal;
  }
  let transform = skinTransform(first, in.entries, in.weights);
  position = transformPoint(transform, position);
  return Varyings(
    frame.viewProjection * vec4f(position, 1.0),
    position,
    transformNormal(transform, normal) * vec4f(1.0, 1.0, 1.0, in.normal.w),
    in.uvs,
    in.color * paletteVector(first),
  );
}

// The unit normal on the side that the eye sees.
fn visibleNormal(in: Varyings, isFront: bool) -> vec3f {
  if has(FLAT) {
    // In pixels, so that their product is neither too small nor too large for a float.
    let pixels = frame.focalLength * in.clip.w;
    return normalize(cross(pixels * dpdy(in.position), pixels * dpdx(in.position)));
  }
  return normalize(select(-in.normal.xyz, in.normal.xyz, isFront));
}

// What multiplies the picture behind glass. `share` is how much of that is seen through the glass and not past it.
// Its alpha lets dark glass show on a transparent background.
fn glassTint(color: vec3f, share: f32) -> vec4f {
  let tint = mix(vec3f(1.0), toSrgb(color), share);
  return vec4f(tint, 1.0 - dot(tint, vec3f(1.0 / 3.0)));
}

// Transmission takes the place of the diffuse light, and leaves the glow and the highlight. `light` has all three.
fn glass(surface: Surface, alpha: f32, light: vec3f) -> vec4f {
  var passing = material.transmission;
  // Schlick's approximation: less passes at a grazing angle, which outlines clear glass.
  if !has(UNLIT) { passing *= 1.0 - pow(clamp(1.0 - abs(dot(surface.normal, surface.view)), 1e-6, 1.0), 5.0); }
  if has(TINTING) {
    let through = alpha * passing;
    return glassTint(surface.color, (1.0 - fogShare(surface.position)) * through / max(1.0 - alpha + through, 1e-6));
  }
  var black = surface;
  black.color = vec3f();
  let shown = mix(toSrgb(light), toSrgb(shade(black)), passing);
  // No channel of a premultiplied colour may exceed its alpha.
  let cover = max(max(1.0 - passing, 1e-6), max(shown.r, max(shown.g, shown.b)));
  return fogged(shown / cover, surface.position) * cover * alpha;
}

// Gives premultiplied sRGB: samples are blended and resolved as encoded, on both back ends.
@fragment
fn fragment(in: Varyings, @builtin(front_facing) frontFacing: bool) -> @location(0) vec4f {
  var isFront = true;
  if has(TWO_SIDED | MIXED_WINDING) { isFront = frontFacing == (in.normal.w > 0.0); }
  let plain = plainSurface(material, saturate(in.color), in.position, visibleNormal(in, isFront), towardsEye(in.position));
  let surface = textured(plain, in.uvs, in.clip.xy);
  let light = shade(surface);
  if has(MIXED_WINDING) { if !isFront { discard; } }
  if has(MASKED) { if surface.alpha < material.cutoff { discard; } }
  if has(PARTLY_OPAQUE) { if (surface.alpha >= material.cutoff) == has(BLENDED) { discard; } }
  let alpha = select(1.0, surface.alpha, has(BLENDED));
  if has(TRANSMISSIVE) { return glass(surface, alpha, light); }
  return fogged(toSrgb(light), in.position) * alpha;
}
