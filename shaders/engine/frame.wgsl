// What holds for a whole view. Written by src/engine/frame-data.ts.
// Positions are relative to the eye throughout, so that f32 stays precise far from the origin.

struct Frame {
  viewProjection: mat4x4f,
  // Unit normals point into the view.
  planes: array<vec4f, 6>,
  // In world space.
  eye: vec3f,
  // The stage's clock is `second + fraction`.
  second: i32,
  forward: vec3f,
  fraction: f32,
  // 1 for a perspective camera, 0 for an orthographic one.
  perspective: f32,
  // Pixels for one unit across the view: at a depth of 1, if there is perspective.
  focalLength: f32,
  // In pixels.
  size: vec2f,
  // Levels are chosen as if figures were this much of their size: 1, but less in the view of a light.
  levelScale: f32,
}

@group(0) @binding(0) var<uniform> frame: Frame;

// From the frame's top left corner.
fn toPixels(point: vec3f) -> vec2f {
  let clip = frame.viewProjection * vec4f(point, 1.0);
  return (vec2f(0.5, -0.5) * clip.xy / clip.w + 0.5) * frame.size;
}

// Pixels for one unit, across the view, at a depth.
fn pixelsAt(depth: f32) -> f32 {
  return frame.focalLength / mix(1.0, max(depth, 1e-20), frame.perspective);
}

// From the middle of the view to a pixel: at a depth of 1, if there is perspective.
fn sideways(pixel: vec2f) -> vec3f {
  let offset = (pixel - frame.size / 2.0) / frame.focalLength;
  let rows = transpose(frame.viewProjection);
  return offset.x * normalize(rows[0].xyz) - offset.y * normalize(rows[1].xyz);
}

fn pointAt(pixel: vec2f, depth: f32) -> vec3f {
  return depth * frame.forward + mix(1.0, depth, frame.perspective) * sideways(pixel);
}
