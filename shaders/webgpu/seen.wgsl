// The list of members in view. Once sorted it runs crowd by crowd, nearest first.

struct Seen {
  crowd: u32,
  depth: f32,
  member: u32,
}

@group(0) @binding(10) var<storage> seen: array<Seen>;
@group(0) @binding(11) var<storage> seenCount: u32;

// A total order, so that a picture does not depend on which thread came first.
fn comesBefore(a: Seen, b: Seen) -> bool {
  return a.crowd < b.crowd || (a.crowd == b.crowd && (a.depth < b.depth || (a.depth == b.depth && a.member < b.member)));
}

// The first place, in a sorted stretch of the list, whose entry does not come before `entry`.
fn placeOf(entry: Seen, start: u32, end: u32) -> u32 {
  var low = start;
  var high = end;
  while low < high {
    let middle = (low + high) / 2u;
    if comesBefore(seen[middle], entry) { low = middle + 1u; } else { high = middle; }
  }
  return low;
}

// Where a crowd's members start and end in the sorted list.
fn crowdRange(crowd: u32) -> vec2u {
  let start = placeOf(Seen(crowd, -3e38, 0u), 0u, seenCount);
  return vec2u(start, placeOf(Seen(crowd + 1u, -3e38, 0u), start, seenCount));
}
