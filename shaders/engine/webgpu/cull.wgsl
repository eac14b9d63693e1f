// A thread for each member of the stage: lists those that may be in view, each with its detail level, or
// marks them as impostors.
import package::engine::affine::transformPoint;
import package::engine::appearance::loadRecord;
import package::engine::frame::{frame, pixelsAt};
import package::engine::impostors::sheet::{findSheet, impostorLimits, isSpeck, mainLayer, sheetKey, sizeClassOf, towardEyeInModel};
import package::engine::member::{CASTS_NO_SHADOW, hasFlag, isVisible, loadAnimation, loadLooks, memberScale, placement};
import package::engine::model::{boundingSphere, openModel, restFigure};
import package::engine::webgpu::detail::{levelCount, loadLevel};
import package::engine::webgpu::impostor_marks::markImpostor;
import package::engine::webgpu::seen::{GROUPS_A_LIST, SMALL, Seen};

struct Crowd {
  // One past its last thread.
  end: u32,
  // From a thread to its member. It may wrap round.
  shift: u32,
  model: u32,
  detail: u32,
  // 1 if it has blended parts.
  blended: u32,
}

// Cleared before each frame.
struct Counters {
  seenTotal: atomic<u32>,
  // The workgroups of each sorting pass.
  sortSize: array<atomic<u32>, 3>,
  // How many of the entries are for blended parts.
  blendedTotal: atomic<u32>,
  // And for the compute rasteriser.
  smallTotal: atomic<u32>,
  // As in samples.wgsl, at an offset that a binding may have.
  @align(256) span: array<atomic<u32>, 2>,
}

struct Culling {
  // 1 to use the compute rasteriser.
  rasterise: u32,
  // While autotuning: only one in so many of the small members is listed, and no other. Otherwise 0.
  thinning: u32,
}

@group(0) @binding(12) var<storage> crowds: array<Crowd>;
@group(0) @binding(13) var<storage, read_write> found: array<Seen>;
@group(0) @binding(14) var<storage, read_write> counters: Counters;
@group(0) @binding(15) var<uniform> culling: Culling;

// In pixels. The compute rasteriser counts 64ths of a pixel from a member's centre. However a pose stretches a triangle,
// its edge functions stay under 3.33 times the square of the radius in those, and that must fit in 31 bits.
const LARGEST_SMALL_RADIUS = 390.0;

fn crowdOf(thread: u32) -> u32 {
  var low = 0u;
  var high = arrayLength(&crowds) - 1u;
  while low < high {
    let middle = (low + high) / 2u;
    if thread < crowds[middle].end { high = middle; } else { low = middle + 1u; }
  }
  return low;
}

fn addSeen(entry: Seen) {
  let place = atomicAdd(&counters.seenTotal, 1u);
  found[place] = entry;
  if place % 64u == 0u {
    atomicAdd(&counters.sortSize[0], 1u);
    atomicStore(&counters.sortSize[1], 1u);
    atomicStore(&counters.sortSize[2], 1u);
  }
}

// Marks a member of the open model, if it is small and its sheet is in the atlas.
fn takesImpostor(member: u32, owner: u32, root: mat3x4f, stretch: f32) -> bool {
  let figure = restFigure();
  let middle = transformPoint(root, figure.xyz);
  let pixels = figure.w * stretch * pixelsAt(dot(middle, frame.forward));
  let scale = memberScale(member);
  if !(pixels < impostorLimits().largest) || any(scale == vec3f()) { return false; }
  let layer = mainLayer(loadAnimation(member));
  let sizeClass = sizeClassOf(pixels);
  if layer.weight < 0.999 && !isSpeck(sizeClass) { return false; }
  let sheet = findSheet(owner, sheetKey(member, layer, sizeClass, towardEyeInModel(root, scale, middle)));
  if sheet != 0u && culling.thinning == 0u { markImpostor(member, sheet, middle); }
  return sheet != 0u;
}

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) thread: vec3u) {
  let crowd = crowdOf(thread.x);
  let member = thread.x + crowds[crowd].shift;
  if thread.x >= crowds[crowd].end || !isVisible(member) { return; }
  if frame.levelScale < 1.0 && hasFlag(member, CASTS_NO_SHADOW) { return; }
  openModel(crowds[crowd].model);
  let sphere = boundingSphere();
  let root = placement(member);
  let centre = transformPoint(root, sphere.xyz);
  let scale = abs(memberScale(member));
  let stretch = max(scale.x, max(scale.y, scale.z));
  let radius = sphere.w * stretch;
  var clearance: array<f32, 6>;
  for (var plane = 0u; plane < 6u; plane++) {
    clearance[plane] = dot(frame.planes[plane], vec4f(centre, 1.0));
    if clearance[plane] < -radius { return; }
  }

  let appearance = loadRecord(loadLooks(member).appearance);
  let isFaded = appearance.transparency > 0.0;
  if takesImpostor(member, crowds[crowd].model + appearance.variant, root, stretch) { return; }

  let depth = dot(centre, frame.forward);
  let detail = crowds[crowd].detail;
  // The figure may be anywhere in its sphere, so the nearest point decides its level.
  let magnification = frame.levelScale * stretch * pixelsAt(depth - radius);
  var level = levelCount(detail) - 1u;
  while level > 0u && magnification > loadLevel(detail, level).largestScale { level--; }

  // Off the axis, perspective stretches a sphere. The compute rasteriser does not clip by depth.
  let pixelRadius = radius * pixelsAt(depth - radius) * mix(1.0, length(centre) / max(depth, 1e-20), frame.perspective);
  let isSmall = stretch * pixelsAt(depth) < loadLevel(detail, level).smallScale && pixelRadius < LARGEST_SMALL_RADIUS
    && min(depth, min(clearance[4], clearance[5])) > radius && radius > 0.0 && !isFaded;
  // Steps of the golden ratio do not line up with a grid's columns, as every nth member would.
  let isSampled = member * 2654435769u <= 0xffffffffu / max(culling.thinning, 1u);
  if culling.thinning > 0u && !(isSmall && isSampled) { return; }
  var group = 2u * crowd * GROUPS_A_LIST + level;
  if isSmall && culling.rasterise != 0u {
    group += SMALL;
    atomicAdd(&counters.smallTotal, 1u);
    atomicMax(&counters.span[0], bitcast<u32>(1.0 / (depth - radius)));
    atomicMax(&counters.span[1], bitcast<u32>(depth + 1.01 * radius));
  }
  addSeen(Seen(group, depth, member));
  if crowds[crowd].blended != 0u || isFaded {
    atomicAdd(&counters.blendedTotal, 1u);
    addSeen(Seen((2u * crowd + 1u) * GROUPS_A_LIST, depth, member));
  }
}
