// A height field: this header, then its heights, four to a row. The CPU twin is src/engine/movement/ground.ts.
import package::engine::movement::block::{blockFloats, blockWords};

struct Ground {
  // x and z each.
  origin: vec2f,
  cellsAUnit: vec2f,
  @size(16) size: vec2u,
}

fn heightAt(ground: u32, index: u32) -> f32 {
  return blockFloats(ground + 2u + index / 4u)[index % 4u];
}

fn groundHeight(ground: u32, place: vec2f) -> f32 {
  let grid = blockFloats(ground);
  let size = blockWords(ground + 1u).xy;
  let inGrid = clamp((place - grid.xy) * grid.zw, vec2f(), vec2f(size - 1u));
  let cell = min(vec2u(inGrid), size - 2u);
  let within = inGrid - vec2f(cell);
  let near = cell.y * size.x + cell.x;
  let far = near + size.x;
  return mix(
    mix(heightAt(ground, near), heightAt(ground, near + 1u), within.x),
    mix(heightAt(ground, far), heightAt(ground, far + 1u), within.x),
    within.y,
  );
}
