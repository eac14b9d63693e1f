// What three.js's own shaders call in place of their skinning. src/three/draw/geometry.ts lays out the attributes.
import package::engine::affine::{transformNormal, transformPoint};
import package::engine::appearance::opacityOf;
import package::engine::color::{toLinear, unpackColor};
import package::engine::features::{FILTERED, MORPHED, VARIED, has};
import package::engine::mesh::vertex::Vertex;
import package::engine::mesh::part_look::{appearanceOf, isDrawn, lookOf};
import package::engine::mesh::skin::{Offsets, morphOffsets, paletteVector, skinTransform};

// `first` is the member's first palette entry, and `tags` are the vertex's morph list and its normal's w. The columns of
// the result are the position, from the eye; the normal; what multiplies the material's colour and opacity; and what is
// then added to them. Where the triangle is wound the wrong way, the normal points inwards, as a back face's does.
// With FILTERED it is for an impostor's picture, and the last number is the channel of a material that is baked in white.
fn poseVertex(first: u32, position: vec3f, normal: vec3f, entries: vec4f, weights: vec4f, tags: vec2f) -> mat4x4f {
  var offsets = Offsets();
  if has(MORPHED) { offsets = morphOffsets(first, u32(tags.x)); }
  let transform = skinTransform(first, vec4u(entries), weights);
  let turned = transformNormal(transform, normal + offsets.normal);
  var posed = transformPoint(transform, position + offsets.position);
  var factor = paletteVector(first);
  var own = vec4f();
  if has(VARIED) {
    var in = Vertex();
    in.normal.w = tags.y;
    let record = appearanceOf(first);
    var look = lookOf(record, in);
    factor.a = select(opacityOf(record), 1.0, has(FILTERED));
    if has(FILTERED) && look.channel != 0u { look.color = 0xffffffu; }
    if look.color != 0u {
      own = vec4f(factor.rgb * toLinear(unpackColor(look.color)), f32(look.channel));
      factor = vec4f(0.0, 0.0, 0.0, factor.a);
    }
    if !isDrawn(look, factor.a) { posed = vec3f(); }
  }
  return mat4x4f(vec4f(posed, 1.0), vec4f(turned.xyz * turned.w * sign(tags.y), 0.0), factor, own);
}
