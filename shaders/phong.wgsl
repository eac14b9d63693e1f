import package::features::{SHINY, has};
import package::frame::frame;

// Colours are linear. Written by src/worker/pack/pack-material.ts.
struct Material {
  specular: vec3f,
  shininess: f32,
  emissive: vec3f,
  cutoff: f32,
}

@group(0) @binding(5) var<uniform> material: Material;

fn towardsEye(position: vec3f) -> vec3f {
  return normalize(mix(-frame.forward, -position, frame.perspective));
}

// The light that a surface of this colour reflects to the eye: ambient + diffuse + specular.
fn phong(color: vec3f, position: vec3f, normal: vec3f) -> vec3f {
  // Mirroring the view once gives the same angle as mirroring each light.
  let mirroredView = reflect(-towardsEye(position), normal);
  var diffuse = frame.ambient;
  var specular = vec3f();
  for (var index = 0u; index < frame.lightCount; index++) {
    let light = frame.lights[index];
    var towardsLight = light.place.xyz;
    var arriving = light.color;
    if light.place.w != 0.0 {
      let offset = light.place.xyz - position;
      let reach = length(offset) * light.inverseRange;
      let falloff = saturate(1.0 - reach * reach);
      towardsLight = normalize(offset);
      arriving *= falloff * falloff;
    }
    let incidence = dot(normal, towardsLight);
    diffuse += arriving * max(incidence, 0.0);
    if has(SHINY) {
      let highlight = pow(max(dot(mirroredView, towardsLight), 1e-6), material.shininess);
      specular += arriving * select(0.0, highlight, incidence > 0.0);
    }
  }
  return color * diffuse + material.specular * specular;
}
