// The endless floor: one triangle over the frame, drawn first, in which each pixel meets the plane with its own ray.
import package::color::toSrgb;
import package::features::{GRID, has};
import package::frame::{frame, sideways};
import package::phong::{phong, towardsEye};
import package::scenery::{fogged, scenery};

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

// How much of a pixel the lines at whole numbers cover. They fade out before they are close enough to flicker.
fn gridLines(cells: vec2f, cellsAPixel: vec2f) -> f32 {
  let pixelsAway = abs(fract(cells + 0.5) - 0.5) / cellsAPixel;
  let crowding = max(cellsAPixel, vec2f(0.25 * max(cellsAPixel.x, cellsAPixel.y)));
  let cover = saturate(1.1 - pixelsAway) * (1.0 - smoothstep(vec2f(0.01), vec2f(0.2), crowding));
  return max(cover.x, cover.y);
}

// Every tenth line is stronger, and lasts ten times as far.
fn withGrid(srgb: vec3f, position: vec3f) -> vec3f {
  let offset = position.xz * scenery.cellsAUnit;
  let across = dpdx(offset);
  let down = dpdy(offset);
  let cellsAPixel = max(sqrt(across * across + down * down), vec2f(1e-9));
  let cells = offset + scenery.gridOrigin;
  let coarse = max(gridLines(cells / 10.0, cellsAPixel / 10.0), gridLines(cells / 100.0, cellsAPixel / 100.0));
  let strength = max(0.55 * gridLines(cells, cellsAPixel), coarse);
  let isLight = dot(scenery.floorColor, vec3f(0.21, 0.72, 0.07)) > 0.18;
  return mix(srgb, select(srgb + 0.16, 0.74 * srgb, isLight), strength);
}

struct Fragment {
  @location(0) color: vec4f,
  @builtin(frag_depth) depth: f32,
}

@fragment
fn fragment(ray: Ray) -> Fragment {
  let depth = (scenery.floorLevel - ray.origin.y) / min(ray.direction.y, -1e-6);
  let position = ray.origin + depth * ray.direction;
  var srgb = toSrgb(phong(scenery.floorColor, vec3f(), 1.0, position, vec3f(0.0, 1.0, 0.0), towardsEye(position)));
  if has(GRID) { srgb = withGrid(srgb, position); }
  // The inverse of distance goes evenly with height in the picture, and is 0 at the horizon.
  let presence = smoothstep(0.0, 1.0, scenery.floorReach / length(position));
  let clip = frame.viewProjection * vec4f(position, 1.0);
  let z = clip.z / clip.w;
  // A pixel's worth behind the true plane, so that whatever lies on it wins at every sample.
  let behind = saturate(z + fwidth(z) + 1e-6);
  if ray.direction.y > -1e-6 || frame.perspective * depth < 0.0 { return Fragment(scenery.background, 1.0); }
  return Fragment(mix(scenery.background, fogged(srgb, position), presence), behind);
}
