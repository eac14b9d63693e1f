// Averages what bake.wgsl drew into pictures in the atlas, with a quad for each. The atlas's bindings hold the samples.
import package::engine::impostors::tiles::Tiles;
import package::engine::impostors::texel::{Texel, sampleAtlas};

@group(0) @binding(5) var<uniform> tiles: Tiles;

struct Corner {
  @builtin(position) clip: vec4f,
  // Among the samples: the middle of the texel, and the step from tap to tap.
  @location(0) source: vec2f,
  @location(1) @interpolate(flat) stride: vec2f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Corner {
  let sizes = tiles.rectangles[2u * (index / 4u) + 1u];
  let places = tiles.rectangles[2u * (index / 4u)] + sizes * vec2f(vec2u(index & 1u, (index >> 1u) & 1u)).xyxy;
  let clip = vec4f((places.zw / tiles.atlasSize - 0.5) * vec2f(2.0, -2.0), 0.0, 1.0);
  // Firefox derives no layout for a texture that one stage only measures and the other filters.
  let toUv = 1.0 / tiles.samplesSide;
  return Corner(clip, places.xy * toUv, sizes.xy * toUv / sizes.zw / tiles.taps);
}

@fragment
fn fragment(in: Corner) -> Texel {
  let last = (tiles.taps - 1.0) / 2.0;
  let weight = 1.0 / (tiles.taps * tiles.taps);
  var mean = Texel();
  for (var y = -last; y <= last; y += 1.0) {
    for (var x = -last; x <= last; x += 1.0) {
      let four = sampleAtlas(in.source + vec2f(x, y) * in.stride);
      mean.color += weight * four.color;
      mean.shape += weight * four.shape;
      mean.depth += weight * four.depth;
      @if(IBL) mean.finish += weight * four.finish;
    }
  }
  return mean;
}
