// Orders a cluster's kept triangles by the mipmap that each needs. Threads that run in step then mostly read the
// same one, and so share its texels and their addressing.
import package::render::textures::colorPicture;
import package::render::webgpu::cluster::{Cluster, MOST_TRIANGLES, THREADS, cornerUvs, kept, placeTriangle};
import package::render::webgpu::scan::{PIXEL, Triangle};

// A step is half a level.
const MIP_STEPS = 32u;

// The words of `kept`, each with its step in the top byte.
var<workgroup> byMip: array<u32, MOST_TRIANGLES>;
// How many triangles each step has, and then where its next one goes.
var<workgroup> stepCounts: array<atomic<u32>, MIP_STEPS>;

fn mipLevel(word: u32) -> f32 {
  return 0.5 * f32(word >> 24u);
}

fn mipStep(cluster: Cluster, triangle: Triangle) -> u32 {
  let uvs = cornerUvs(cluster, triangle.corners);
  let texels = vec2f(textureDimensions(colorPicture)) * f32(PIXEL) / f32(triangle.area);
  let alongX = texels * (uvs * vec3f(triangle.y.zxy - triangle.y.yzx));
  let alongY = texels * (uvs * vec3f(triangle.x.yzx - triangle.x.zxy));
  return min(u32(log2(max(max(dot(alongX, alongX), dot(alongY, alongY)), 1.0)) + 0.5), MIP_STEPS - 1u);
}

// A counting sort of the first `count`, which every thread of the workgroup must call.
fn orderByMip(cluster: Cluster, count: u32, thread: u32) {
  for (var index = thread; index < count; index += THREADS) {
    let word = kept[index];
    let step = mipStep(cluster, placeTriangle(word));
    kept[index] = word | (step << 24u);
    atomicAdd(&stepCounts[step], 1u);
  }
  workgroupBarrier();
  if thread == 0u {
    var start = 0u;
    for (var step = 0u; start < count; step++) { start += atomicExchange(&stepCounts[step], start); }
  }
  workgroupBarrier();
  for (var index = thread; index < count; index += THREADS) {
    let word = kept[index];
    byMip[atomicAdd(&stepCounts[word >> 24u], 1u)] = word;
  }
  workgroupBarrier();
  for (var step = thread; step < MIP_STEPS; step += THREADS) { atomicStore(&stepCounts[step], 0u); }
}
