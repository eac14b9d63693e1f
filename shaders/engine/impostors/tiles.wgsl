// Where the pictures of a bake job are, among its samples and in the atlas. Written by src/engine/impostors/bake-job.ts.
struct Tiles {
  atlasSize: vec2f,
  samplesSide: f32,
  // Along a texel's side. Each averages four samples.
  taps: f32,
  // For each picture: its place in the samples and in the atlas, and then its size in each.
  rectangles: array<vec4f, 512>,
}
