// Draws one batch of a model for a run of members, whose palettes lie one after another.
import package::affine::{transformNormal, transformPoint};
import package::batch::{Vertex, colorPicture, colorSampler, emissivePicture, emissiveSampler, material};
import package::color::toSrgb;
import package::features::{BLENDED, EMISSIVE_TEXTURED, FLAT, MASKED, MIXED_WINDING, MORPHED, TEXTURED, TWO_SIDED, UNLIT, has};
import package::frame::frame;
import package::phong::{phong, towardsEye};
import package::scenery::fogged;
import package::skin::{morphOffsets, paletteVector, skinTransform};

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

// Gives premultiplied sRGB: samples are blended and resolved as encoded, on both back ends.
@fragment
fn fragment(in: Surface, @builtin(front_facing) frontFacing: bool) -> @location(0) vec4f {
  var isFront = true;
  if has(TWO_SIDED | MIXED_WINDING) { isFront = frontFacing == (in.normal.w > 0.0); }
  var color = saturate(in.color);
  if has(TEXTURED) { color *= textureSample(colorPicture, colorSampler, in.uvs.xy); }
  var light = color.rgb;
  if !has(UNLIT) {
    var emitted = material.emissive;
    if has(EMISSIVE_TEXTURED) { emitted *= textureSample(emissivePicture, emissiveSampler, in.uvs.zw).rgb; }
    light = emitted + phong(color.rgb, material.specular, material.shininess, in.position, visibleNormal(in, isFront), towardsEye(in.position));
  }
  if has(MIXED_WINDING) { if !isFront { discard; } }
  if has(MASKED) { if color.a < material.cutoff { discard; } }
  return fogged(toSrgb(light), in.position) * select(1.0, color.a, has(BLENDED));
}
