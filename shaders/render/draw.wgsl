// Draws one batch of a model for a run of members, whose palettes lie one after another.
import package::engine::mesh::vertex::Vertex;
import package::render::batch::material;
import package::engine::color::toSrgb;
import package::engine::features::{BLENDED, FADED, MASKED, MIXED_WINDING, PARTLY_OPAQUE, TINTING, TRANSMISSIVE, UNLIT, VARIED, has};
import package::render::mesh::{Varyings, isUnseen, meshSurface, meshVertex};
import package::engine::appearance::opacityOf;
import package::engine::mesh::part_look::{NOWHERE, appearanceOf, isDrawn, lookOf, recolored};
import package::render::shading::shade;
import package::render::surface::Surface;
import package::render::scenery::{fogShare, fogged};

@vertex
fn vertex(in: Vertex, @builtin(instance_index) instance: u32) -> Varyings {
  if !has(VARIED) { return meshVertex(in, instance); }
  let record = appearanceOf(in.run.x + instance * in.run.y);
  let look = lookOf(record, in);
  let opacity = opacityOf(record);
  var own = in;
  own.color = vec4f(recolored(look, in.color.rgb), in.color.a);
  var out = meshVertex(own, instance);
  out.normal.w *= opacity;
  if !isDrawn(look, opacity) { out.clip = NOWHERE; }
  return out;
}

// What multiplies the picture behind glass. `share` is how much of that is seen through the glass and not past it.
// Its alpha lets dark glass show on a transparent background.
@if(FULL) fn glassTint(color: vec3f, share: f32) -> vec4f {
  let tint = mix(vec3f(1.0), toSrgb(color), share);
  return vec4f(tint, 1.0 - dot(tint, vec3f(1.0 / 3.0)));
}

// Transmission takes the place of the diffuse light, and leaves the glow and the highlight. `light` has all three.
@if(FULL) fn glass(surface: Surface, alpha: f32, light: vec3f) -> vec4f {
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
  let surface = meshSurface(in, frontFacing);
  let light = shade(surface);
  if has(MASKED | MIXED_WINDING) { if isUnseen(in, frontFacing, surface) { discard; } }
  if has(PARTLY_OPAQUE) { if (surface.alpha >= material.cutoff) == has(BLENDED) { discard; } }
  var alpha = select(1.0, surface.alpha, has(BLENDED));
  if has(VARIED) && has(BLENDED | TRANSMISSIVE | FADED) { alpha *= abs(in.normal.w); }
  @if(FULL) if has(TRANSMISSIVE) { return glass(surface, alpha, light); }
  return fogged(toSrgb(light), in.position) * alpha;
}
