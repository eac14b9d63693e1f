// A member for the compute rasteriser to draw.
struct SmallMember {
  centre: vec3f,
  // -1 if its scale mirrors it, else 1.
  winding: i32,
  // The pixel at its centre, from which its vertices' places are counted.
  origin: vec2i,
  firstEntry: u32,
  // The index in `models` of its model's detail, and of its level's clusters.
  detail: u32,
  clusters: u32,
  ignoresShadows: u32,
}
