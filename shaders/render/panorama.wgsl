// The environment as the background: one triangle over the frame, which goes under all that has been drawn.
import package::engine::color::toSrgb;
import package::engine::frame::{frame, sideways};
import package::render::pbr::tone_mapping::toneMapped;

@group(0) @binding(26) var panoramaPicture: texture_2d<f32>;
@group(0) @binding(44) var panoramaSampler: sampler;

const PI = 3.14159265;
// Parallel rays would all show one point, so an orthographic view gets the panorama through a lens of 40°.
const LENS_SPREAD = 0.728;

struct Ray {
  @builtin(position) clip: vec4f,
  @location(0) direction: vec3f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Ray {
  let corner = 2.0 * vec2f(vec2u(index & 1u, index >> 1u));
  let zoom = mix(LENS_SPREAD * frame.focalLength / frame.size.y, 1.0, frame.perspective);
  return Ray(vec4f((corner - 0.5) * vec2f(2.0, -2.0), 0.0, 1.0), frame.forward + zoom * sideways(corner * frame.size));
}

// It lies as src/view/environment/panorama.ts says.
@fragment
fn fragment(ray: Ray) -> @location(0) vec4f {
  let way = normalize(ray.direction);
  let uv = vec2f(0.5 + atan2(way.z, way.x + 1e-20) / (2.0 * PI), acos(clamp(way.y, -1.0, 1.0)) / PI);
  return vec4f(toSrgb(toneMapped(textureSampleLevel(panoramaPicture, panoramaSampler, uv, 0.0).rgb)), 1.0);
}
