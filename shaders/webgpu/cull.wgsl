// A thread for each member of the stage: lists those that may be in view.
import package::affine::transformPoint;
import package::frame::frame;
import package::member::{isVisible, memberScale, placement};
import package::model::{modelReach, openModel};
import package::webgpu::seen::Seen;

struct Crowd {
  // One past its last member.
  end: u32,
  model: u32,
}

@group(0) @binding(12) var<storage> crowds: array<Crowd>;
@group(0) @binding(13) var<storage, read_write> found: array<Seen>;
@group(0) @binding(14) var<storage, read_write> foundCount: atomic<u32>;

fn crowdOf(member: u32) -> u32 {
  var low = 0u;
  var high = arrayLength(&crowds) - 1u;
  while low < high {
    let middle = (low + high) / 2u;
    if member < crowds[middle].end { high = middle; } else { low = middle + 1u; }
  }
  return low;
}

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) thread: vec3u) {
  let member = thread.x;
  let crowd = crowdOf(member);
  if member >= crowds[crowd].end || !isVisible(member) { return; }
  openModel(crowds[crowd].model);
  let reach = modelReach();
  let centre = transformPoint(placement(member), reach.xyz);
  let scale = abs(memberScale(member));
  let radius = reach.w * max(scale.x, max(scale.y, scale.z));
  for (var plane = 0u; plane < 6u; plane++) {
    if dot(frame.planes[plane], vec4f(centre, 1.0)) < -radius { return; }
  }
  found[atomicAdd(&foundCount, 1u)] = Seen(crowd, dot(centre, frame.forward), member);
}
