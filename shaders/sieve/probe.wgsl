// Scatters small triangles, and draws only those that the sieve would drop. If any covers a sample, this GPU
// snaps or samples in another way.
import package::sieve::may_show::{mayShow, snap};

// As in src/worker/webgl2/sieve/probe.ts.
const PROBE_SIZE = vec2f(64.0);

// From 0 to 1, in steps that lie clear of any tie in snapping.
fn scattered(seed: u32) -> vec2f {
  var mixed = seed * 2654435769u;
  mixed = (mixed ^ (mixed >> 15u)) * 2246822519u;
  return (vec2f(vec2u(mixed >> 23u, (mixed >> 12u) & 511u)) + 0.5) / 512.0;
}

fn probeCorner(triangle: u32, corner: u32) -> vec4f {
  let pixels = vec2f(vec2u(triangle, triangle / 60u) % 60u) + 2.0 + scattered(3u * triangle + corner);
  return vec4f(vec2f(2.0, -2.0) * (pixels / PROBE_SIZE - 0.5), 0.5, 1.0);
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @location(8) bits: u32) -> @builtin(position) vec4f {
  let a = snap(probeCorner(index / 3u, 0u), PROBE_SIZE, bits);
  let b = snap(probeCorner(index / 3u, 1u), PROBE_SIZE, bits);
  let c = snap(probeCorner(index / 3u, 2u), PROBE_SIZE, bits);
  return probeCorner(index / 3u, select(index % 3u, 0u, mayShow(a, b, c, vec2i(PROBE_SIZE), bits, true)));
}

@fragment
fn fragment() -> @location(0) vec4f {
  return vec4f(1.0);
}
