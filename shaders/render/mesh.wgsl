// From a mesh's vertex to a point of its surface.
import package::engine::affine::{transformNormal, transformPoint};
import package::engine::mesh::vertex::Vertex;
import package::render::batch::material;
import package::engine::features::{FLAT, MASKED, MIXED_WINDING, MORPHED, TWO_SIDED, has};
import package::engine::frame::frame;
import package::render::surface::{Surface, plainSurface, towardsEye};
import package::render::textures::textured;
import package::engine::mesh::skin::{morphOffsets, paletteVector, skinTransform};

// A pixel's centre can lie far outside a tiny triangle, where its normal and colour would be noise. So these
// are taken among the samples that it covers. Texture coordinates are not: their slopes choose the mipmap.
struct Varyings {
  @builtin(position) clip: vec4f,
  @location(0) position: vec3f,
  // w is negative where the triangles' winding is the wrong way round. Its size is 1, for a shader to scale by a number
  // of its own.
  @location(1) @interpolate(perspective, centroid) normal: vec4f,
  @location(2) uvs: vec4f,
  @location(3) @interpolate(perspective, centroid) color: vec4f,
}

fn meshVertex(in: Vertex, instance: u32) -> Varyings {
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
    transformNormal(transform, normal) * vec4f(1.0, 1.0, 1.0, sign(in.normal.w)),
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

fn facesEye(in: Varyings, frontFacing: bool) -> bool {
  if has(TWO_SIDED | MIXED_WINDING) { return frontFacing == (in.normal.w > 0.0); }
  return true;
}

fn meshSurface(in: Varyings, frontFacing: bool) -> Surface {
  let isFront = facesEye(in, frontFacing);
  let normal = visibleNormal(in, isFront);
  return textured(plainSurface(material, saturate(in.color), in.position, normal, towardsEye(in.position)), in.uvs, in.clip.xy, isFront);
}

// Whether a fragment is of a back face, or of a hole in a mask.
fn isUnseen(in: Varyings, frontFacing: bool, surface: Surface) -> bool {
  return (has(MIXED_WINDING) && !facesEye(in, frontFacing)) || (has(MASKED) && surface.alpha < material.cutoff);
}
