// Draws one batch of a model into the shadow map. `frame` is the light's view.
import package::batch::{Vertex, colorPicture, colorSampler, material};
import package::features::{BLENDED, MASKED, TEXTURED, has};
import package::frame::frame;
import package::skin::posedPosition;

struct Caster {
  @builtin(position) clip: vec4f,
  @location(0) uv: vec2f,
  @location(1) alpha: f32,
}

@vertex
fn vertex(in: Vertex, @builtin(instance_index) instance: u32) -> Caster {
  let position = posedPosition(in, in.run.x + instance * in.run.y);
  return Caster(frame.viewProjection * vec4f(position, 1.0), in.uvs.xy, in.color.a);
}

// A blended surface casts where it is at least half opaque.
@fragment
fn fragment(in: Caster) {
  if has(MASKED | BLENDED) {
    var alpha = in.alpha;
    if has(TEXTURED) { alpha *= textureSample(colorPicture, colorSampler, in.uv).a; }
    if alpha < select(0.499, material.cutoff, has(MASKED)) { discard; }
  }
}
