// glTF's metallic-roughness model: a GGX highlight over Lambert's diffuse light. A light of intensity 1 makes a white
// matt surface that faces it white, as under Phong, so every share here is π times the reflectance function.
import package::render::lighting::lighting;
import package::render::pbr::environment::{environmentSampler, radiance};
import package::render::surface::Surface;

// By N·V across and roughness down. A highlight reflects `F0 · r + g` of even light.
@group(0) @binding(31) var brdfTable: texture_2d<f32>;

// What all but metals reflect of light that falls straight on.
const DIELECTRIC = 0.04;
// A perfect mirror would show a directional light as a point of no size.
const SMOOTHEST = 0.045;

fn headOnReflectance(surface: Surface) -> vec3f {
  return mix(vec3f(DIELECTRIC), surface.color, surface.metallic);
}

fn facingShare(surface: Surface) -> f32 {
  return saturate(dot(surface.normal, surface.view) * surface.coherence);
}

// Of the light from one direction, before the cosine law: what enters the surface, and what its highlight sends to the eye.
fn microfacetShares(surface: Surface, towardsLight: vec3f) -> mat2x3f {
  let between = towardsLight + surface.view;
  let halfway = between * inverseSqrt(max(dot(between, between), 1e-12));
  let lit = saturate(dot(surface.normal, towardsLight));
  let seen = saturate(dot(surface.normal, surface.view));
  let aligned = saturate(dot(surface.normal, halfway));
  let roughness = max(surface.roughness, SMOOTHEST);
  let alphaSquared = roughness * roughness * roughness * roughness;
  let spread = aligned * aligned * (alphaSquared - 1.0) + 1.0;
  // Smith's height-correlated masking, over 4 · N·L · N·V.
  let masking = lit * sqrt(mix(seen * seen, 1.0, alphaSquared)) + seen * sqrt(mix(lit * lit, 1.0, alphaSquared));
  let lobe = 0.5 * alphaSquared / (spread * spread * max(masking, 1e-6));
  // Schlick's Fresnel term.
  let grazing = pow(max(1.0 - dot(surface.view, halfway), 1e-6), 5.0);
  return mat2x3f(vec3f(1.0 - mix(DIELECTRIC, 1.0, grazing)), lobe * mix(headOnReflectance(surface), vec3f(1.0), grazing));
}

// The share of even light that a highlight reflects, with what bounces between its facets (Fdez-Agüera, 2019).
fn specularAlbedo(reflectance: vec3f, brdf: vec2f) -> vec3f {
  let meanFresnel = mix(reflectance, vec3f(1.0), 1.0 / 21.0);
  return (reflectance * brdf.x + brdf.y) / (1.0 - (1.0 - brdf.x - brdf.y) * meanFresnel);
}

// A light surface throws light back into its own creases, and so darkens less (Jimenez and others, 2016).
fn withBounces(openness: f32, albedo: vec3f) -> vec3f {
  let cubic = mat3x3f(2.0404 * albedo - 0.3324, 0.6417 - 4.7951 * albedo, 2.7552 * albedo + 0.6903);
  return max(vec3f(openness), cubic * vec3f(openness * openness, openness, 1.0) * openness);
}

// `diffuse` is the surroundings' irradiance, and `direct` the sum of the lights' two shares.
fn reflectedLight(surface: Surface, diffuse: vec3f, direct: mat2x3f) -> vec3f {
  let roughness = max(surface.roughness, SMOOTHEST);
  let facing = facingShare(surface);
  let brdf = textureSampleLevel(brdfTable, environmentSampler, vec2f(facing, roughness), 0.0).xy;
  let reflectance = headOnReflectance(surface);
  let albedo = surface.color * (1.0 - surface.metallic);
  let coat = specularAlbedo(vec3f(DIELECTRIC), brdf);
  // A rough lobe leans from the mirror's direction towards the normal.
  let lean = roughness * roughness * roughness * roughness;
  let mirrored = radiance(mix(reflect(-surface.view, surface.normal), surface.normal, lean), roughness);
  var entering = diffuse * (1.0 - coat);
  var highlight = (mirrored + lighting.ambient) * mix(coat, specularAlbedo(surface.color, brdf), surface.metallic);
  if surface.openness < 1.0 {
    // Lagarde's estimate of how much of the lobe is open.
    let lobeOpenness = saturate(pow(facing + surface.openness + 1e-6, exp2(-16.0 * roughness - 1.0)) - 1.0 + surface.openness);
    entering *= withBounces(surface.openness, albedo);
    highlight *= withBounces(lobeOpenness, reflectance);
  }
  let bounced = 1.0 + reflectance * (1.0 / (brdf.x + brdf.y) - 1.0);
  return albedo * (entering + direct[0]) + highlight + bounced * direct[1];
}
