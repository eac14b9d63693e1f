// Finds the sheet of pictures that can stand in for a small member. src/engine/impostors/sheets/sheet-table.ts writes the
// table, and src/engine/impostors/sheets/sheet-key.ts is the CPU's twin of the keys.
import package::engine::frame::frame;
import package::engine::member::{Animation, elapsedSince, layerWeights};
import package::engine::webgl2::texels::texelAt;

@if(!WEBGL2) @group(0) @binding(24) var<storage> sheets: array<vec4u>;
@if(WEBGL2) @group(0) @binding(24) var sheets: texture_2d<u32>;

fn sheetWords(row: u32) -> vec4u {
  @if(!WEBGL2) return sheets[row];
  @if(WEBGL2) return textureLoad(sheets, texelAt(row), 0);
}

// The table starts with a row of limits and a row for each size class. Then come a hash table and the sheets.
const FIRST_SLOT = 16u;
const SLOT_BITS = 13u;

struct ImpostorLimits {
  // Pixels: no larger figure has a sheet.
  largest: f32,
  // A size class: see src/engine/impostors/size-classes.ts.
  largestSpeck: f32,
}

fn impostorLimits() -> ImpostorLimits {
  let row = bitcast<vec4f>(sheetWords(0u));
  return ImpostorLimits(row.x, row.y);
}

fn isSpeck(sizeClass: u32) -> bool {
  return f32(sizeClass) <= impostorLimits().largestSpeck;
}

// One clip of a model, seen from one direction at one size: a picture for each step of time. The pictures lie in a
// rectangle that is tilted to fit the figure, and is given in the model's space.
struct Sheet {
  // The bottom left one.
  corner: vec3f,
  stepsASecond: f32,
  across: vec3f,
  duration: f32,
  up: vec3f,
  // How far the bottom edge must come towards the eye, to be clear of the ground that the figure stands on.
  lift: f32,
  // The unit vector towards the eye.
  toward: vec3f,
  // A texel's depth goes from this far before the figure's middle to as far behind it.
  depthRadius: f32,
  // Of the first picture in the atlas, and of each. Each is x and y in 16 bits.
  place: u32,
  size: u32,
  picturesARow: u32,
  lastStep: u32,
  // The colour of a highlight of strength 1.
  specular: vec3f,
  shininess: f32,
  // How far `corner` is before the figure's middle, and what `across` and `up` add to that.
  tilt: vec3f,
  // 1 if what glows is unlit colour, which a tint changes. 0 if it is emitted light.
  tintsGlow: f32,
}

fn loadSheet(row: u32) -> Sheet {
  let a = bitcast<vec4f>(sheetWords(row));
  let b = bitcast<vec4f>(sheetWords(row + 1u));
  let c = bitcast<vec4f>(sheetWords(row + 2u));
  let d = bitcast<vec4f>(sheetWords(row + 3u));
  let e = sheetWords(row + 4u);
  let f = bitcast<vec4f>(sheetWords(row + 5u));
  let g = bitcast<vec4f>(sheetWords(row + 6u));
  return Sheet(a.xyz, a.w, b.xyz, b.w, c.xyz, c.w, d.xyz, d.w, e.x, e.y, e.z, e.w, f.xyz, f.w, g.xyz, g.w);
}

// The layer of a member that weighs most now.
struct MainLayer {
  word: u32,
  start: f32,
  weight: f32,
}

// In the first layer of a record from movement/resolve.wgsl, which states the main layer itself.
const RESOLVED = 16384u;

fn mainLayer(record: Animation) -> MainLayer {
  if (record.layers.x & RESOLVED) != 0u { return MainLayer(u32(record.fade), record.speed, fract(record.fade) * 2.0); }
  let weights = layerWeights(record, elapsedSince(record.second, record.fraction));
  var layer = MainLayer(record.layers.x, record.times.x, weights.x);
  if weights.y > layer.weight { layer = MainLayer(record.layers.y, record.times.y, weights.y); }
  if weights.z > layer.weight { layer = MainLayer(record.layers.z, record.times.z, weights.z); }
  if weights.w > layer.weight { layer = MainLayer(record.layers.w, record.times.w, weights.w); }
  return layer;
}

// Keeps round sizes and angles off the borders of classes and bins, where the CPU might round the other way. In an
// orthographic view, that would happen to a whole crowd at once.
const OFF_BORDER = 0.0137;

// Classes go in steps of √2, from two pixels up.
fn sizeClassOf(pixels: f32) -> u32 {
  return u32(ceil(2.0 * log2(max(pixels / 2.0, 1.0)) - OFF_BORDER));
}

// The direction from a member's point `seenAt` to the eye, in its model's space and of any length.
fn towardEyeInModel(root: mat3x4f, scale: vec3f, seenAt: vec3f) -> vec3f {
  return (root * normalize(mix(-frame.forward, -seenAt, frame.perspective))).xyz / (scale * scale);
}

// Two numbers that follow no pattern from member to member.
fn scramble(member: u32) -> vec2u {
  let mixed = member * 2654435769u;
  return (mixed ^ (mixed >> 15u)) * vec2u(2246822519u, 3266489917u);
}

// Directions are binned by rings of equal pitch, counted from below. Rings near a pole have fewer yaws.
fn sheetKey(member: u32, layer: MainLayer, sizeClass: u32, toward: vec3f) -> u32 {
  // The directions in a quarter turn.
  let quarter = sheetWords(1u + sizeClass).x;
  let rounding = select(vec2f(0.5 - OFF_BORDER), vec2f(scramble(member) >> vec2u(22u)) / 1024.0, isSpeck(sizeClass));
  let direction = normalize(toward);
  let ring = min(u32(f32(quarter) * (1.0 + asin(clamp(direction.y, -1.0, 1.0)) / 1.5707963) + rounding.x), 2u * quarter);
  let yaws = clamp(6u * min(ring, 2u * quarter - ring), 1u, 4u * quarter);
  let yaw = u32(f32(yaws) * (1.0 + atan2(direction.x, direction.z + 1e-20) / 6.2831853) + rounding.y) % yaws;
  return ((layer.word & 0xfffu) << 19u) | (sizeClass << 15u) | (ring << 8u) | yaw;
}

// The sheet's row, or 0. A slot holds an owner, a key and a row. An owner is a model's start plus a variant.
fn findSheet(owner: u32, key: u32) -> u32 {
  var slot = ((key ^ (owner * 2246822519u)) * 2654435769u) >> (32u - SLOT_BITS);
  var entry = vec4u();
  loop {
    entry = sheetWords(FIRST_SLOT + slot);
    slot = (slot + 1u) % (1u << SLOT_BITS);
    continuing { break if entry.z == 0u || (entry.x == owner && entry.y == key); }
  }
  return entry.z;
}
