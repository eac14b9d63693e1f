// Draws one batch of a model for a run of members, whose palettes lie one after another.
import package::engine::affine::{transformNormal, transformPoint};
import package::render::base_color::baseColor;
import package::render::batch::{Vertex, emissivePicture, emissiveSampler, material};
import package::engine::color::toSrgb;
import package::engine::features::{BLENDED, EMISSIVE_TEXTURED, FLAT, MASKED, MIXED_WINDING, MORPHED, PARTLY_OPAQUE, TINTING, TRANSMISSIVE, TWO_SIDED, UNLIT, has};
import package::engine::frame::frame;
import package::render::phong::{phong, towardsEye};
import package::render::scenery::{fogShare, fogged};
import package::render::skin::{morphOffsets, paletteVector, skinTransform};

// A pixel's centre can lie far outside a tiny triangle, where its normal and colour would be noise. So these
// are taken among the samples that it covers. Texture coordinates are not: their slopes choose the mipmap.
struct Surface {
  @builtin(position) clip: vec4f,
  @location(0) position: vec3f,
  // w is negative where the triangles' winding is the wrong way round.
  @location(1) @interpolate(perspective, centroid) normal: vec4f,
  @location(2) uvs: vec4f,
  @location(3) @interpolate(perspective, centroid) color: vec4f,
}

// `first` is the member's first palette entry.
fn surfaceOf(in: Vertex, first: u32) -> Surface {
  var position = in.position;
  var normal = in.normal.xyz;
  if has(MORPHED) {
    let offsets = morphOffsets(first, in.morphList);
    position += offsets.position;
    normal += offsets.normal;
  }
  let transform = skinTransform(first, in.entries, in.weights);
  position = transformPoint(transform, position);
  return Surface(
    frame.viewProjection * vec4f(position, 1.0),
    position,
    transformNormal(transform, normal) * vec4f(1.0, 1.0, 1.0, in.normal.w),
    in.uvs,
    in.color * paletteVector(first),
  );
}

@vertex
fn vertex(in: Vertex, @builtin(instance_index) instance: u32) -> Surface {
  return surfaceOf(in, in.run.x + instance * in.run.y);
}

// The unit normal on the side that the eye sees.
fn visibleNormal(in: Surface, isFront: bool) -> vec3f {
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
fn glass(in: Surface, normal: vec3f, color: vec3f, alpha: f32, light: vec3f, emitted: vec3f) -> vec4f {
  let view = towardsEye(in.position);
  var passing = material.transmission;
  var glow = vec3f();
  if !has(UNLIT) {
    // Schlick's approximation: less passes at a grazing angle, which outlines clear glass.
    passing *= 1.0 - pow(clamp(1.0 - abs(dot(normal, view)), 1e-6, 1.0), 5.0);
    glow = emitted + phong(vec3f(), material.specular, material.shininess, in.position, normal, view);
  }
  if has(TINTING) {
    let through = alpha * passing;
    return glassTint(color, (1.0 - fogShare(in.position)) * through / max(1.0 - alpha + through, 1e-6));
  }
  let shown = mix(toSrgb(light), toSrgb(glow), passing);
  // No channel of a premultiplied colour may exceed its alpha.
  let cover = max(max(1.0 - passing, 1e-6), max(shown.r, max(shown.g, shown.b)));
  return fogged(shown / cover, in.position) * cover * alpha;
}

// Gives premultiplied sRGB: samples are blended and resolved as encoded, on both back ends.
@fragment
fn fragment(in: Surface, @builtin(front_facing) frontFacing: bool) -> @location(0) vec4f {
  var isFront = true;
  if has(TWO_SIDED | MIXED_WINDING) { isFront = frontFacing == (in.normal.w > 0.0); }
  let color = saturate(in.color) * baseColor(in.uvs.xy, in.clip.xy);
  var light = color.rgb;
  var emitted = vec3f();
  var normal = vec3f();
  if !has(UNLIT) {
    emitted = material.emissive;
    if has(EMISSIVE_TEXTURED) { emitted *= textureSample(emissivePicture, emissiveSampler, in.uvs.zw).rgb; }
    normal = visibleNormal(in, isFront);
    light = emitted + phong(color.rgb, material.specular, material.shininess, in.position, normal, towardsEye(in.position));
  }
  if has(MIXED_WINDING) { if !isFront { discard; } }
  if has(MASKED) { if color.a < material.cutoff { discard; } }
  if has(PARTLY_OPAQUE) { if (color.a >= material.cutoff) == has(BLENDED) { discard; } }
  let alpha = select(1.0, color.a, has(BLENDED));
  if has(TRANSMISSIVE) { return glass(in, normal, color.rgb, alpha, light, emitted); }
  return fogged(toSrgb(light), in.position) * alpha;
}
