// The corners of the quad that stands in for a member. It lies in the model's space, so any scale or turn is right.
import package::engine::affine::transformPoint;
import package::engine::appearance::{Record, loadRecord};
import package::engine::features::{VARIED, has};
import package::engine::clip_time::clipTime;
import package::engine::impostors::sheet::{Sheet, findSheet, loadSheet, mainLayer, sheetKey, towardEyeInModel};
import package::engine::member::{LOOPS, elapsedSince, loadAnimation, loadLooks, memberScale, placementAs};
import package::engine::model::{openModel, restFigure};
import package::engine::webgl2::texels::texelAt;
import package::engine::impostors::texel::{atlasSampler, colorAtlas};

// Each is a member and its sheet's row. WebGL2 lists specks by their members alone.
@if(!WEBGL2) @group(0) @binding(10) var<storage> impostors: array<vec2u>;
@if(WEBGL2) @group(0) @binding(10) var impostors: texture_2d<u32>;

// Many small instances are slow on any GPU.
const QUADS_AN_INSTANCE = 512u;

struct QuadVertex {
  @builtin(vertex_index) index: u32,
  @builtin(instance_index) instance: u32,
  // The same for the whole draw: where its list starts, and how many it has. For a list of specks, their model's
  // start plus one, and their size class.
  @location(0) run: vec4u,
}

struct QuadCorner {
  // Past the end of the list, or without a sheet, a quad is not drawn.
  isListed: bool,
  member: u32,
  sheet: Sheet,
  root: mat3x4f,
  // From 0 to 1 over the picture, across and up.
  side: vec2f,
  inModel: vec3f,
  uv: vec2f,
  // The least and the most `uv` that read only this picture's texels.
  uvLimits: vec4f,
  // What multiplies the picture's coverage.
  opacity: f32,
  // The member's own.
  transparency: f32,
}

fn unpackPair(word: u32) -> vec2f {
  return vec2f(vec2u(word & 0xffffu, word >> 16u));
}

fn quadCorner(in: QuadVertex) -> QuadCorner {
  let quad = in.instance * QUADS_AN_INSTANCE + in.index / 4u;
  let place = min(quad, in.run.y - 1u);
  @if(!WEBGL2) let entry = impostors[place];
  @if(WEBGL2) let first = in.run.x + select(2u * place, place, in.run.z != 0u);
  @if(WEBGL2) let entry = vec2u(textureLoad(impostors, texelAt(first), 0).x, textureLoad(impostors, texelAt(first + 1u), 0).x);
  let root = placementAs(entry.x, true);
  let scale = memberScale(entry.x);
  let record = loadAnimation(entry.x);
  let layer = mainLayer(record);
  var appearance = Record();
  if has(VARIED) { appearance = loadRecord(loadLooks(entry.x).appearance); }
  var row = entry.y;
  @if(WEBGL2) if in.run.z != 0u {
    openModel(in.run.z - 1u);
    let toward = towardEyeInModel(root, scale, transformPoint(root, restFigure().xyz));
    row = findSheet(in.run.z - 1u + appearance.variant, sheetKey(entry.x, layer, in.run.w, toward));
  }
  let sheet = loadSheet(row);
  let elapsed = elapsedSince(record.second, record.fraction);
  let time = clipTime(layer.start, record.speed, elapsed, sheet.duration, (layer.word & LOOPS) != 0u);
  let nearest = floor(max(time, 0.0) * sheet.stepsASecond + 0.5);
  let step = select(min(nearest, f32(sheet.lastStep)), f32(sheet.lastStep), time >= sheet.duration);
  let line = floor((step + 0.5) / f32(sheet.picturesARow));
  let size = unpackPair(sheet.size);
  let topLeft = unpackPair(sheet.place) + size * vec2f(step - line * f32(sheet.picturesARow), line);
  let toUv = 1.0 / vec2f(textureDimensions(colorAtlas));
  let uvLimits = vec4f(topLeft + 0.5, topLeft + size - 0.5) * toUv.xyxy;
  let corner = vec2f(vec2u(in.index & 1u, (in.index >> 1u) & 1u));
  var offset = corner - 0.5;
  var opacity = 1.0;
  // A picture of one texel is drawn as a splat: opaque, and of the figure's area. Its samples then hide others
  // just as the figure's would, where faint quads that share a pixel would add up to too little.
  if sheet.size == 0x10001u {
    let coverage = textureSampleLevel(colorAtlas, atlasSampler, uvLimits.xy, 0.0).a;
    // Under the top-left rule, a tiny triangle gains samples if it points down, and loses as many if it points up.
    let pointing = 1.0 - 2.0 * f32((entry.x * 2654435769u) >> 31u);
    let triangle = pointing * sqrt(2.0) * select(vec2f(offset.x, -1.0 / 3.0), vec2f(0.0, 2.0 / 3.0), corner.y == 1.0);
    // One triangle will do, if it fits in the picture.
    offset = sqrt(coverage) * select(offset, triangle, coverage <= 0.5);
    opacity = 1.0 / max(coverage, 1e-4);
  }
  // Seen from beside its own direction, a picture is foreshortened, where a solid figure would keep its area.
  let middle = sheet.corner + (sheet.across + sheet.up) / 2.0;
  let cosine = dot(sheet.toward, normalize(towardEyeInModel(root, scale, transformPoint(root, middle))));
  let spread = offset * inverseSqrt(max(cosine, 0.5));
  return QuadCorner(
    quad == place && row != 0u,
    entry.x,
    sheet,
    root,
    offset + 0.5,
    middle + spread.x * sheet.across + spread.y * sheet.up,
    (topLeft + size * vec2f(corner.x, 1.0 - corner.y)) * toUv,
    uvLimits,
    opacity,
    appearance.transparency,
  );
}

// A texel of depth `d` is at `[0] + d · [1]`, from the eye.
fn depthLine(corner: QuadCorner) -> mat2x3f {
  let sheet = corner.sheet;
  let nearest = corner.inModel + sheet.toward * (sheet.depthRadius - dot(sheet.tilt, vec3f(1.0, corner.side)));
  return mat2x3f(transformPoint(corner.root, nearest), vec4f(-2.0 * sheet.depthRadius * sheet.toward, 0.0) * corner.root);
}

// A corner's place, with the depth of `nearer`. A quad is larger than its figure, so it is kept from the clipping planes.
fn quadClip(corner: QuadCorner, clip: vec4f, nearer: vec4f) -> vec4f {
  if !corner.isListed { return vec4f(0.0, 0.0, 2.0, 1.0); }
  return vec4f(clip.xy, clip.w * clamp(nearer.z / nearer.w, 0.0, 0.9999999), clip.w);
}
