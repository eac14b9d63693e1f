// Finds the keys on either side of a time, and interpolates. The CPU twin is src/rig/sample/sample-track.ts.
//
// A track is a header row, then a row for each value. The header holds the last key's index with the
// interpolation in its top two bits, the address of the spans, the first key's time, and keys per second.
// A span is a row with the times of a key and of the next.
import package::engine::model::{modelFloats, modelWords};
import package::engine::quaternion::slerp;

const STEP = 0u;
const CUBIC = 2u;

struct Span {
  key: u32,
  start: f32,
  end: f32,
}

// A binary search whose first guess is right when the keys are evenly spaced, as most are.
fn findSpan(header: vec4u, lastKey: u32, time: f32) -> Span {
  var low = 0u;
  var high = lastKey;
  var key = u32(clamp((time - bitcast<f32>(header.z)) * bitcast<f32>(header.w), 0.0, f32(lastKey)));
  var times = vec4f();
  loop {
    times = modelFloats(header.y + key);
    if time < times.x && key > low {
      high = key - 1u;
    } else if time >= times.y && key < high {
      low = key + 1u;
    } else {
      break;
    }
    key = (low + high) / 2u;
  }
  return Span(key, times.x, times.y);
}

// `slopes` is the address of the one that leaves `start`, before the one that arrives at `end`. They are per second.
fn hermite(start: vec4f, end: vec4f, slopes: u32, seconds: f32, t: f32) -> vec4f {
  let leaving = (1.0 - t) * modelFloats(slopes);
  let arriving = t * modelFloats(slopes + 1u);
  let level = mix(start, end, t * t * (3.0 - 2.0 * t));
  return level + seconds * t * (1.0 - t) * (leaving - arriving);
}

fn sampleTrack(track: u32, time: f32, isRotation: bool) -> vec4f {
  let header = modelWords(track);
  let interpolation = header.x >> 30u;
  let lastKey = header.x & 0x3fffffffu;
  let span = findSpan(header, lastKey, time);
  let address = track + 1u + select(span.key, 3u * span.key + 1u, interpolation == CUBIC);
  let value = modelFloats(address);
  if interpolation == STEP || span.key == lastKey || time <= span.start { return value; }

  let t = (time - span.start) / (span.end - span.start);
  let next = modelFloats(address + select(1u, 3u, interpolation == CUBIC));
  if interpolation == CUBIC {
    let curve = hermite(value, next, address + 1u, span.end - span.start, t);
    if !isRotation { return curve; }
    // Keys q and -q pass through zero halfway.
    return select(value, normalize(curve), dot(curve, curve) > 1e-12);
  }
  if isRotation { return slerp(value, next, t); }
  return mix(value, next, t);
}
