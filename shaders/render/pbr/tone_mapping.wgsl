import package::engine::features::{PBR, has};
import package::render::scenery::scenery;

// Up to here a colour keeps its value, but for the 4% that a non-metal's highlight adds under even light.
const KNEE = 0.76;
const DESATURATION = 0.15;

// Under PBR, the exposure and then Khronos PBR Neutral. Phong's light is shown as it is, and clips.
fn toneMapped(light: vec3f) -> vec3f {
  if !has(PBR) { return light; }
  let exposed = min(light * scenery.exposure, vec3f(1e9));
  let darkest = min(min(exposed.r, exposed.g), min(exposed.b, 0.08));
  let color = exposed - darkest * (1.0 - 6.25 * darkest);
  let peak = max(max(color.r, color.g), max(color.b, KNEE));
  let shownPeak = 1.0 - (1.0 - KNEE) * (1.0 - KNEE) / (peak + 1.0 - 2.0 * KNEE);
  return mix(vec3f(shownPeak), color * (shownPeak / peak), 1.0 / (1.0 + DESATURATION * (peak - shownPeak)));
}
