// Fills one mipmap level from the level above it, averaging in linear light as WebGL2's generateMipmap does.

@group(0) @binding(0) var larger: texture_2d<f32>;
@group(0) @binding(1) var bilinear: sampler;

struct Corner {
  @builtin(position) clip: vec4f,
  @location(0) uv: vec2f,
}

// One triangle that covers the target.
@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Corner {
  let uv = vec2f(vec2u(index & 1u, index >> 1u)) * 2.0;
  return Corner(vec4f(2.0 * uv.x - 1.0, 1.0 - 2.0 * uv.y, 0.0, 1.0), uv);
}

@fragment
fn fragment(in: Corner) -> @location(0) vec4f {
  return textureSample(larger, bilinear, in.uv);
}
