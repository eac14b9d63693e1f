// What a pipeline is specialised for. The bits are those of src/engine/pack/features.ts.

override features: u32 = 0u;

const SKINNED = 1u;
const MORPHED = 2u;
const FLAT = 4u;
const TEXTURED = 8u;
const EMISSIVE_TEXTURED = 16u;
const SHINY = 32u;
const UNLIT = 64u;
const MASKED = 128u;
const BLENDED = 256u;
const TWO_SIDED = 512u;
// Some triangles may be mirrored, so the shader drops back faces in place of the rasteriser.
const MIXED_WINDING = 1024u;
// What the stage's lights call for: a second light, more than two, and point lights.
const TWO_LIGHTS = 2048u;
const MANY_LIGHTS = 4096u;
const POINT_LIGHTS = 8192u;
// What its scenery calls for: shadows from the first light, fog, and lines on the floor.
const SHADOWED = 16384u;
const FOG = 32768u;
const GRID = 65536u;
// A blended batch that may have opaque texels. They are drawn without BLENDED, and the rest with it.
const PARTLY_OPAQUE = 131072u;
// Glass, which is drawn first with TINTING, to multiply what lies behind it, and then without.
const TRANSMISSIVE = 262144u;
const TINTING = 524288u;

fn has(feature: u32) -> bool {
  return (features & feature) != 0u;
}
