// Draws into the members' texture. An instance is a band across it, which holds one stream of one block's records.
import package::engine::movement::block::loadBlock;
import package::engine::movement::resolve::resolveMember;
import package::engine::webgl2::texels::TEXELS_ACROSS;

struct Band {
  @builtin(position) position: vec4f,
  // The block, the band's first texel, how many it has, and how many make a record.
  @location(0) @interpolate(flat) run: vec4u,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) instance: u32) -> Band {
  let block = loadBlock(instance / 2u);
  var run = vec4u(instance / 2u, block.placementTarget, 4u * block.count, 4u);
  if instance % 2u == 1u { run = vec4u(run.x, block.animationTarget, 3u * block.count, 3u); }
  let isBottom = index >= 2u && (run.w == 4u || block.animations != 0u);
  let line = select(run.y, run.y + run.z + TEXELS_ACROSS - 1u, isBottom) / TEXELS_ACROSS;
  let height = (block.targetRows + TEXELS_ACROSS - 1u) / TEXELS_ACROSS;
  return Band(vec4f(2.0 * f32(index & 1u) - 1.0, 1.0 - 2.0 * f32(line) / f32(height), 0.0, 1.0), run);
}

@fragment
fn fragment(band: Band) -> @location(0) vec4u {
  // Before the first texel, this wraps round.
  let offset = u32(band.position.y) * TEXELS_ACROSS + u32(band.position.x) - band.run.y;
  // A discarded fragment may go on running, and a loop over words that are no record might never end.
  var rows = array<vec4u, 7>();
  if offset < band.run.z { rows = resolveMember(band.run.x, offset / band.run.w); } else { discard; }
  return rows[offset % band.run.w + select(4u, 0u, band.run.w == 4u)];
}
