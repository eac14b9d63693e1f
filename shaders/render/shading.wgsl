// The one place where a surface is lit: by Phong or PBR, with the stage's lights, their shadows and the environment.
import package::engine::features::{FILTERED, MANY_LIGHTS, PBR, POINT_LIGHTS, SHADOWED, SHINY, TWO_LIGHTS, UNLIT, has};
import package::engine::impostors::spread::spreadCosine;
import package::render::lighting::{Light, lighting};
import package::render::pbr::environment::irradiance;
import package::render::pbr::material::{microfacetShares, reflectedLight};
import package::render::pbr::tone_mapping::toneMapped;
import package::render::shadows::unshadowed;
import package::render::surface::Surface;

fn diffuseShare(surface: Surface, incidence: f32) -> f32 {
  if !has(FILTERED) { return max(incidence, 0.0); }
  return spreadCosine(incidence, surface.coherence);
}

// The light that makes the diffuse term, and the light that makes the highlight.
fn lightOn(surface: Surface, mirroredView: vec3f, light: Light) -> mat2x3f {
  var towardsLight = light.place.xyz;
  var arriving = light.color;
  if has(POINT_LIGHTS) && light.place.w != 0.0 {
    let offset = light.place.xyz - surface.position;
    let share = length(offset) * light.inverseRange;
    let falloff = saturate(1.0 - share * share);
    towardsLight = normalize(offset);
    arriving *= falloff * falloff;
  }
  let incidence = dot(surface.normal, towardsLight);
  @if(IBL) if has(PBR) {
    let shares = microfacetShares(surface, towardsLight);
    return mat2x3f(arriving * shares[0], arriving * shares[1]) * diffuseShare(surface, incidence);
  }
  let alignment = dot(mirroredView, towardsLight);
  var highlight = 0.0;
  if has(SHINY) { highlight = select(0.0, pow(max(alignment, 1e-6), surface.shininess), incidence > 0.0); }
  return mat2x3f(arriving * diffuseShare(surface, incidence), arriving * highlight);
}

// The linear light that the screen is to show. Under Phong it is emissive + ambient + diffuse + specular.
fn shade(surface: Surface) -> vec3f {
  @if(IBL) if has(UNLIT) { return toneMapped(surface.color); }
  @if(!IBL) if has(UNLIT) { return surface.color; }
  // Mirroring the view once gives the same angle as mirroring each light.
  let mirroredView = reflect(-surface.view, surface.normal);
  // A light that is not there is black. Most scenes have one or two, and a fixed index is cheaper to read.
  var sum = lightOn(surface, mirroredView, lighting.lights[0]);
  @if(FULL) if has(SHADOWED) { sum *= unshadowed(surface.position, surface.normal); }
  if has(TWO_LIGHTS) { sum += lightOn(surface, mirroredView, lighting.lights[1]); }
  if has(MANY_LIGHTS) {
    for (var index = 2u; index < lighting.lightCount; index++) { sum += lightOn(surface, mirroredView, lighting.lights[index]); }
  }
  var ambient = lighting.ambient;
  @if(IBL) ambient += irradiance(surface.normal, surface.coherence);
  @if(IBL) if has(PBR) {
    // The tone curve bends down, so the mean of many surfaces shows darker than their mean light would.
    let spreadLoss = select(0.0, 0.4 * (1.0 - surface.coherence), has(FILTERED));
    return toneMapped(surface.emissive + (1.0 - spreadLoss) * reflectedLight(surface, ambient, sum));
  }
  let matt = surface.emissive + surface.color * (ambient * surface.openness + sum[0]);
  if has(SHINY) { return matt + surface.specular * sum[1]; }
  return matt;
}
