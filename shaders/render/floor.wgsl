// The endless floor: one triangle over the frame, in which each pixel meets the plane with its own ray. It is drawn
// first or, with BLENDED, after all that is opaque.
import package::engine::color::toSrgb;
import package::engine::features::{BLENDED, GRID, SHADOWED, has};
import package::engine::frame::{frame, sideways};
import package::engine::material::Material;
import package::render::lighting::lighting;
import package::render::scenery::{fogShare, fogged, scenery};
import package::render::shading::shade;
import package::render::shadows::unshadowed;
import package::render::surface::plainSurface;

const LUMINANCE = vec3f(0.21, 0.72, 0.07);
const UP = vec3f(0.0, 1.0, 0.0);

struct Ray {
  @builtin(position) clip: vec4f,
  @location(0) origin: vec3f,
  // For one unit of depth.
  @location(1) direction: vec3f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Ray {
  let corner = 2.0 * vec2f(vec2u(index & 1u, index >> 1u));
  let side = sideways(corner * frame.size);
  let clip = vec4f((corner - 0.5) * vec2f(2.0, -2.0), 0.0, 1.0);
  return Ray(clip, side * (1.0 - frame.perspective), frame.forward + side * frame.perspective);
}

// The floor is matt, and looks the same from anywhere.
fn litFloor(color: vec3f, position: vec3f) -> vec3f {
  var matt = Material();
  matt.roughness = 1.0;
  return shade(plainSurface(matt, vec4f(color, 1.0), position, UP, UP));
}

// How much of a pixel the lines at whole numbers cover. They fade out before they are close enough to flicker.
fn gridLines(cells: vec2f, cellsAPixel: vec2f) -> f32 {
  let pixelsAway = abs(fract(cells + 0.5) - 0.5) / cellsAPixel;
  let crowding = max(cellsAPixel, vec2f(0.25 * max(cellsAPixel.x, cellsAPixel.y)));
  let cover = saturate(1.1 - pixelsAway) * (1.0 - smoothstep(vec2f(0.01), vec2f(0.2), crowding));
  return max(cover.x, cover.y);
}

// Every tenth line is stronger, and lasts ten times as far.
fn gridStrength(position: vec3f) -> f32 {
  if !has(GRID) { return 0.0; }
  let offset = position.xz * scenery.cellsAUnit;
  let across = dpdx(offset);
  let down = dpdy(offset);
  let cellsAPixel = max(sqrt(across * across + down * down), vec2f(1e-9));
  let cells = offset + scenery.gridOrigin;
  let coarse = max(gridLines(cells / 10.0, cellsAPixel / 10.0), gridLines(cells / 100.0, cellsAPixel / 100.0));
  return max(0.55 * gridLines(cells, cellsAPixel), coarse);
}

fn withGrid(srgb: vec3f, strength: f32) -> vec3f {
  let isLight = dot(scenery.floorColor, LUMINANCE) > 0.18;
  return mix(srgb, select(srgb + 0.16, 0.74 * srgb, isLight), strength);
}

// What a wholly transparent floor shows, premultiplied: black to darken what is behind its shadows, and grey lines.
fn clearFloor(position: vec3f, grid: f32) -> vec4f {
  var darkness = 0.0;
  @if(FULL) if has(SHADOWED) {
    let lit = litFloor(vec3f(1.0), position);
    let lost = lighting.lights[0].color * max(lighting.lights[0].place.y, 0.0) * (1.0 - unshadowed(position, UP));
    darkness = 1.0 - toSrgb(vec3f(dot(lit, LUMINANCE) + 1e-6) / (dot(lit + lost, LUMINANCE) + 1e-6)).x;
  }
  return mix(vec4f(0.0, 0.0, 0.0, darkness), vec4f(0.5, 0.5, 0.5, 1.0), 0.5 * grid) * (1.0 - fogShare(position));
}

struct Fragment {
  @location(0) color: vec4f,
  @builtin(frag_depth) depth: f32,
}

@fragment
fn fragment(ray: Ray) -> Fragment {
  let depth = (scenery.floorLevel - ray.origin.y) / min(ray.direction.y, -1e-6);
  let position = ray.origin + depth * ray.direction;
  var srgb = toSrgb(litFloor(scenery.floorColor, position));
  let grid = gridStrength(position);
  if has(GRID) { srgb = withGrid(srgb, grid); }
  var color = fogged(srgb, position);
  if has(BLENDED) { color = mix(clearFloor(position, grid), color, scenery.floorOpacity); }
  let absent = select(scenery.background, vec4f(), has(BLENDED));
  // The inverse of distance goes evenly with height in the picture, and is 0 at the horizon.
  let presence = smoothstep(0.0, 1.0, scenery.floorFadeStart / length(position));
  let clip = frame.viewProjection * vec4f(position, 1.0);
  let z = clip.z / clip.w;
  // A pixel's worth behind the true plane, so that whatever lies on it wins at every sample.
  let behind = saturate(z + fwidth(z) + 1e-6);
  if ray.direction.y > -1e-6 || frame.perspective * depth < 0.0 { return Fragment(absent, 1.0); }
  return Fragment(mix(absent, color, presence), behind);
}
