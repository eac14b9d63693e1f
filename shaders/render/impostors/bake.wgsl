// Draws one batch of a model, unlit, into samples that filter.wgsl then averages into impostors' pictures.
import package::render::batch::{Vertex, material};
import package::engine::color::toSrgb;
import package::engine::features::{BLENDED, MASKED, MIXED_WINDING, TRANSMISSIVE, UNLIT, has};
import package::render::impostors::texel::{Texel, brightest, dither};
import package::render::mesh::{Varyings, isUnseen, meshSurface, meshVertex};
import package::render::textures::colorBias;

// Even clear glass shows at its rim and in its highlights.
const LEAST_GLASS = 0.1;

@vertex
fn vertex(in: Vertex, @builtin(instance_index) instance: u32) -> Varyings {
  return meshVertex(in, instance);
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
  let color = select(surface.color + surface.emissive, surface.color, has(UNLIT));
  let glow = select(brightest(surface.emissive) / max(brightest(color), 1e-6), 1.0, has(UNLIT));
  let encoded = toSrgb(color);
  let finish = select(-sqrt(brightest(surface.specular)), glow * brightest(encoded), glow > 0.02);
  return Texel(vec4f(encoded, 1.0), 0.5 + 0.5 * vec4f(surface.normal, finish), vec4f(in.clip.z));
}
