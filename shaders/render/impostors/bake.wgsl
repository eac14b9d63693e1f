// Draws one batch of a model, unlit, into samples that filter.wgsl then averages into impostors' pictures.
import package::engine::mesh::vertex::Vertex;
import package::render::batch::material;
import package::engine::color::toSrgb;
import package::engine::features::{BLENDED, MASKED, MIXED_WINDING, TRANSMISSIVE, UNLIT, VARIED, has};
import package::engine::impostors::texel::{Texel, brightest, dither};
import package::render::mesh::{Varyings, isUnseen, meshSurface, meshVertex};
import package::engine::mesh::part_look::{NOWHERE, appearanceOf, lookOf, recolored};
import package::render::textures::colorBias;

// Even clear glass shows at its rim and in its highlights.
const LEAST_GLASS = 0.1;

@vertex
fn vertex(in: Vertex, @builtin(instance_index) instance: u32) -> Varyings {
  if !has(VARIED) { return meshVertex(in, instance); }
  var look = lookOf(appearanceOf(in.run.x + instance * in.run.y), in);
  if look.channel != 0u { look.color = 0xffffffu; }
  var own = in;
  own.color = vec4f(recolored(look, in.color.rgb), in.color.a);
  var out = meshVertex(own, instance);
  out.normal.w *= f32(1u + look.channel);
  if look.isHidden { out.clip = NOWHERE; }
  return out;
}

// A surface that lets light through takes only its share of the samples, so batches may come in any order.
@fragment
fn fragment(in: Varyings, @builtin(front_facing) frontFacing: bool) -> Texel {
  // There are about 1.6 times as many samples along a pixel as in the converged picture, whose mipmap this then takes.
  colorBias = 0.7;
  let surface = meshSurface(in, frontFacing);
  if has(MASKED | MIXED_WINDING) { if isUnseen(in, frontFacing, surface) { discard; } }
  if has(BLENDED | TRANSMISSIVE) {
    let opacity = select(1.0, surface.alpha, has(BLENDED)) * max(1.0 - material.transmission, LEAST_GLASS);
    if opacity <= dither(in.clip.xy) { discard; }
  }
  var diffuse = surface.color;
  // This texel has no room for occlusion, which dims the ambient light: about half of all.
  @if(FULL && !IBL) diffuse *= 0.5 + 0.5 * surface.openness;
  let color = select(diffuse + surface.emissive, surface.color, has(UNLIT));
  let glow = select(brightest(surface.emissive) / max(brightest(color), 1e-6), 1.0, has(UNLIT));
  let encoded = toSrgb(color);
  let finish = select(-sqrt(brightest(surface.specular)), glow * brightest(encoded), glow > 0.02);
  var shares = vec3f();
  if has(VARIED) { shares = brightest(encoded) * vec3f(vec3f(round(abs(in.normal.w))) == vec3f(2.0, 3.0, 4.0)); }
  var texel = Texel();
  texel.color = vec4f(encoded, 1.0);
  texel.shape = 0.5 + 0.5 * vec4f(surface.normal, finish);
  texel.depth = vec4f(in.clip.z, shares);
  // What is unlit reflects no environment.
  @if(IBL) texel.finish = select(vec4f(surface.roughness, surface.metallic, surface.openness, 0.0), vec4f(1.0, 0.0, 0.0, 0.0), has(UNLIT));
  return texel;
}
