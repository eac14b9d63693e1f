// Draws one batch of a model into the shadow map. `frame` is the light's view.
import package::engine::mesh::vertex::Vertex;
import package::render::batch::material;
import package::engine::features::{BLENDED, FADED, MASKED, PARTLY_OPAQUE, TRANSMISSIVE, VARIED, has};
import package::engine::frame::frame;
import package::engine::appearance::opacityOf;
import package::engine::mesh::part_look::{NOWHERE, appearanceOf, lookOf};
import package::engine::mesh::skin::posedPosition;
import package::render::textures::baseColor;

struct Caster {
  @builtin(position) clip: vec4f,
  @location(0) uv: vec2f,
  @location(1) alpha: f32,
}

@vertex
fn vertex(in: Vertex, @builtin(instance_index) instance: u32) -> Caster {
  let first = in.run.x + instance * in.run.y;
  var clip = frame.viewProjection * vec4f(posedPosition(in, first), 1.0);
  if has(VARIED) {
    let record = appearanceOf(first);
    // The opaque draw casts for faded members too.
    if has(FADED) || opacityOf(record) < 0.499 || lookOf(record, in).isHidden { clip = NOWHERE; }
  }
  return Caster(clip, in.uvs.xy, in.color.a);
}

// A blended or transmissive surface casts where it stops at least half of the light.
@fragment
fn fragment(in: Caster) {
  if has(MASKED | BLENDED | PARTLY_OPAQUE | TRANSMISSIVE) {
    let alpha = in.alpha * baseColor(in.uv, in.clip.xy).a;
    let stopped = select(1.0, alpha, has(BLENDED | PARTLY_OPAQUE)) * (1.0 - material.transmission);
    if stopped < 0.499 || (has(MASKED) && alpha < material.cutoff) { discard; }
  }
}
