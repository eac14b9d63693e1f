import package::engine::features::{MANY_LIGHTS, POINT_LIGHTS, SHADOWED, SHINY, TWO_LIGHTS, has};
import package::engine::frame::{Light, frame};
import package::render::scenery::unshadowed;

// Colours are linear. Written by src/engine/pack/pack-material.ts.
struct Material {
  specular: vec3f,
  shininess: f32,
  emissive: vec3f,
  // The alpha from which a masked surface shows, or a partly opaque one is opaque.
  cutoff: f32,
  transmission: f32,
}

fn towardsEye(position: vec3f) -> vec3f {
  return normalize(mix(-frame.forward, -position, frame.perspective));
}

// A point of a surface, as lights see it.
struct Spot {
  position: vec3f,
  normal: vec3f,
  // Mirroring the view once gives the same angle as mirroring each light.
  mirroredView: vec3f,
  shininess: f32,
}

// The light that makes the diffuse term, and the light that makes the highlight.
fn lightOn(spot: Spot, light: Light) -> mat2x3f {
  var towardsLight = light.place.xyz;
  var arriving = light.color;
  if has(POINT_LIGHTS) && light.place.w != 0.0 {
    let offset = light.place.xyz - spot.position;
    let reach = length(offset) * light.inverseRange;
    let falloff = saturate(1.0 - reach * reach);
    towardsLight = normalize(offset);
    arriving *= falloff * falloff;
  }
  let incidence = dot(spot.normal, towardsLight);
  let alignment = dot(spot.mirroredView, towardsLight);
  var highlight = 0.0;
  if has(SHINY) { highlight = select(0.0, pow(max(alignment, 1e-6), spot.shininess), incidence > 0.0); }
  return mat2x3f(arriving * max(incidence, 0.0), arriving * highlight);
}

// The light that a surface of this colour reflects along `view`: ambient + diffuse + specular.
fn phong(color: vec3f, specular: vec3f, shininess: f32, position: vec3f, normal: vec3f, view: vec3f) -> vec3f {
  let spot = Spot(position, normal, reflect(-view, normal), shininess);
  // A light that is not there is black. Most scenes have one or two, and a fixed index is cheaper to read.
  var sum = lightOn(spot, frame.lights[0]);
  if has(SHADOWED) { sum *= unshadowed(position, normal); }
  if has(TWO_LIGHTS) { sum += lightOn(spot, frame.lights[1]); }
  if has(MANY_LIGHTS) {
    for (var index = 2u; index < frame.lightCount; index++) { sum += lightOn(spot, frame.lights[index]); }
  }
  let diffuse = color * (frame.ambient + sum[0]);
  if has(SHINY) { return diffuse + specular * sum[1]; }
  return diffuse;
}
