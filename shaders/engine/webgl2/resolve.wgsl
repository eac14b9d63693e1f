// Draws into the members' texture. An instance is a band across it, which holds one block's records.
import package::engine::movement::block::loadBlock;
import package::engine::movement::resolve::{resolveRecord, targetOf};
import package::engine::webgl2::texels::TEXELS_ACROSS;

struct Band {
  @builtin(position) position: vec4f,
  // The first texel, how many make a record, how many records there are, and the block.
  @location(0) @interpolate(flat) run: vec4u,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) instance: u32) -> Band {
  let block = loadBlock(instance);
  let run = vec4u(targetOf(block), instance);
  let line = select(run.x, run.x + run.y * run.z + TEXELS_ACROSS - 1u, index >= 2u && run.z > 0u) / TEXELS_ACROSS;
  let height = (block.targetRows + TEXELS_ACROSS - 1u) / TEXELS_ACROSS;
  return Band(vec4f(2.0 * f32(index & 1u) - 1.0, 1.0 - 2.0 * f32(line) / f32(height), 0.0, 1.0), run);
}

@fragment
fn fragment(band: Band) -> @location(0) vec4u {
  // Before the first texel, this wraps round.
  let offset = u32(band.position.y) * TEXELS_ACROSS + u32(band.position.x) - band.run.x;
  let member = offset / band.run.y;
  // A discarded fragment may go on running, and a loop over words that are no record might never end.
  var rows = resolveRecord(band.run.w, min(member, band.run.z - 1u));
  if member >= band.run.z { discard; }
  return rows[offset % band.run.y];
}
