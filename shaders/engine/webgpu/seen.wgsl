// The members in view. Once sorted they run list by list and group by group, nearest first.
// A crowd has a list for its opaque parts, in which a group has one detail level and one rasteriser.
// The next list is for its blended parts. That is all one group, at full detail, so that depth alone orders it.

const GROUPS_A_LIST = 32u;
// Added to the level for a member that is small enough for the compute rasteriser.
const SMALL = 16u;

struct Seen {
  // The list times GROUPS_A_LIST, plus the level, plus SMALL or not.
  group: u32,
  depth: f32,
  member: u32,
}

@group(0) @binding(10) var<storage> seen: array<Seen>;
@group(0) @binding(11) var<storage> seenCount: u32;

// A total order, so that a picture does not depend on which thread came first.
fn comesBefore(a: Seen, b: Seen) -> bool {
  return a.group < b.group || (a.group == b.group && (a.depth < b.depth || (a.depth == b.depth && a.member < b.member)));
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

fn groupStart(group: u32, start: u32, end: u32) -> u32 {
  return placeOf(Seen(group, -3e38, 0u), start, end);
}

// Where a list starts and ends.
fn listRange(list: u32) -> vec2u {
  let start = groupStart(list * GROUPS_A_LIST, 0u, seenCount);
  return vec2u(start, groupStart((list + 1u) * GROUPS_A_LIST, start, seenCount));
}
