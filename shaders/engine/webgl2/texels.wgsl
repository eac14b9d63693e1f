// WebGL2 has no storage buffers: an array lies in a texture, row after row.

const TEXELS_ACROSS = 2048u;

fn texelAt(index: u32) -> vec2i {
  return vec2i(vec2u(index % TEXELS_ACROSS, index / TEXELS_ACROSS));
}

// An affine transform takes the same texel in each of three layers.
fn loadAffine(layers: texture_2d_array<u32>, index: u32) -> mat3x4f {
  let texel = texelAt(index);
  return mat3x4f(
    bitcast<vec4f>(textureLoad(layers, texel, 0, 0)),
    bitcast<vec4f>(textureLoad(layers, texel, 1, 0)),
    bitcast<vec4f>(textureLoad(layers, texel, 2, 0)),
  );
}
