// What a member's appearance does to the vertices of a mesh.
import package::engine::appearance::{PartLook, partLook};
import package::engine::color::{toLinear, unpackColor};
import package::engine::features::{BLENDED, FADED, TRANSMISSIVE, has};
import package::engine::mesh::vertex::Vertex;
import package::engine::mesh::skin::paletteTransform;

// Outside any view. A triangle's corners all go there, or none does.
const NOWHERE = vec4f(0.0, 0.0, 2.0, 1.0);

// Whether this draw takes a part of a member. Its opaque parts have one draw for solid members, and one for faded ones.
fn isDrawn(look: PartLook, opacity: f32) -> bool {
  return !look.isHidden && opacity > 0.0 && (has(BLENDED | TRANSMISSIVE) || has(FADED) == (opacity < 1.0));
}

// `first` is the member's first palette entry.
fn appearanceOf(first: u32) -> u32 {
  return u32(paletteTransform(first)[1].x);
}

fn lookOf(record: u32, in: Vertex) -> PartLook {
  return partLook(record, u32(round(abs(in.normal.w) * 32767.0)));
}

// A vertex's linear colour, with the look's in place of its material's.
fn recolored(look: PartLook, color: vec3f) -> vec3f {
  if look.color == 0u { return color; }
  let own = select(saturate(color / max(look.factor, vec3f(1e-6))), vec3f(1.0), look.factor.x == 0.0);
  return own * toLinear(unpackColor(look.color));
}
