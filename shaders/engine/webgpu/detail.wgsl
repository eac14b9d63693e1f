// A model's detail levels and clusters, as src/engine/pack/pack-detail.ts lays them out.
// They follow its motion in `models`. `detail` is always the index of their first row.
import package::engine::model::models;

fn levelCount(detail: u32) -> u32 {
  return models[detail].x;
}

struct Level {
  // Pixels for one unit of the model, up to which this level may be shown.
  largestScale: f32,
  // The same, up to which its triangles are small enough for the compute rasteriser. 0 if it has no clusters.
  smallScale: f32,
  // A row for each batch: its first index, its number of indices, and 1 if it is among the clusters.
  ranges: u32,
  // A count, then a header for each cluster.
  clusters: u32,
}

fn loadLevel(detail: u32, level: u32) -> Level {
  let row = models[detail + 1u + level];
  return Level(bitcast<f32>(row.x), bitcast<f32>(row.y), detail + row.z, detail + row.w);
}
