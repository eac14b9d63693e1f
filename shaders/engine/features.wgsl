// What a pipeline is specialised for. The bits are those of src/engine/pack/features.ts.

override features: u32 = 0u;

const SKINNED = 1u;
const MORPHED = 2u;
const FLAT = 4u;
const SHINY = 8u;
const UNLIT = 16u;
const MASKED = 32u;
const BLENDED = 64u;
const TWO_SIDED = 128u;
// Some triangles may be mirrored, so the shader drops back faces in place of the rasteriser.
const MIXED_WINDING = 256u;
// What the stage's lights call for: a second light, more than two, and point lights.
const TWO_LIGHTS = 512u;
const MANY_LIGHTS = 1024u;
const POINT_LIGHTS = 2048u;
// What its scenery calls for: shadows from the first light, fog, and lines on the floor.
const SHADOWED = 4096u;
const FOG = 8192u;
const GRID = 16384u;
// A blended batch that may have opaque texels. They are drawn without BLENDED, and the rest with it.
const PARTLY_OPAQUE = 32768u;
// Glass, which is drawn first with TINTING, to multiply what lies behind it, and then without.
const TRANSMISSIVE = 65536u;
const TINTING = 131072u;
// A surface that is the mean of many, as an impostor's texel is.
const FILTERED = 262144u;
// Members may have records in appearance.wgsl.
const VARIED = 524288u;
// An opaque batch, blended for the members that are less than opaque.
const FADED = 1048576u;
// An environment lights the surface. With PBR too, it is glTF's metallic-roughness model, and is tone mapped.
const ENVIRONMENT = 2097152u;
const PBR = 4194304u;
// The bit of the first texture slot. The others follow.
const FIRST_TEXTURE = 8388608u;

fn has(feature: u32) -> bool {
  return (features & feature) != 0u;
}
