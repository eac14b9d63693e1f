import { DoubleSide, type Material, NormalBlending, ShaderChunk, type Texture } from 'three';
import fragmentFunctions from '../../../shaders/three/impostor_fragment.wgsl?webgl2&embedded';
import vertexFunctions from '../../../shaders/three/impostor_vertex.wgsl?webgl2&embedded';
import { MaterialCopy } from '../draw/material-copy.ts';
import { EYE_LOCATION, RUN_LOCATION } from '../webgl/patch-shader.ts';

const VARYINGS = `
varying vec2 rigstageUv;
flat varying vec4 rigstageUvLimits, rigstageTint;
flat varying mat3 rigstageAxes;
flat varying uvec4 rigstageChannels;
uniform highp sampler2D rigstage_colorAtlas;`;

const VERTEX_INPUTS = `
uniform highp usampler2D rigstage_models, rigstage_members, rigstage_impostors, rigstage_sheets;
layout(location = ${RUN_LOCATION}) in uvec4 rigstageRun;
layout(location = ${EYE_LOCATION}) in vec3 rigstageEye;`;

const PLACE = `
rigstage_ImpostorVertex corner = rigstage_impostorVertex(uint(gl_VertexID), uint(gl_InstanceID), rigstageRun);
vec3 position = corner.position + rigstageEye;
vec3 normal = corner.axes[2];
rigstageUv = corner.uv;
rigstageUvLimits = corner.uvLimits;
rigstageTint = corner.tint;
rigstageChannels = corner.channels;
rigstageAxes = normalMatrix * corner.axes / length(normalMatrix * normal);`;

/** What takes the place of each of three.js's chunks. Spread normals make a highlight wider, as Toksvig estimates. */
const CHUNKS = {
  map_fragment: `
vec2 atlasUv = clamp(rigstageUv, rigstageUvLimits.xy, rigstageUvLimits.zw);
vec4 atlasColor = textureLod(rigstage_colorAtlas, atlasUv, 0.0);
if (atlasColor.a < 0.004) discard;
rigstage_Decoded texel = rigstage_decodeTexel(
  mat3x4(atlasColor, textureLod(rigstage_shapeAtlas, atlasUv, 0.0), textureLod(rigstage_depthAtlas, atlasUv, 0.0)),
  rigstageTint, rigstageChannels);
float coherence = clamp(length(texel.normal), 1e-3, 1.0);
float spread = max(1.0 / coherence - 1.005, 0.0);
#if defined(STANDARD) || defined(PHONG) || defined(LAMBERT)
diffuseColor = vec4(texel.diffuse, texel.alpha);
#else
diffuseColor = vec4(texel.diffuse + texel.emissive, texel.alpha);
#endif`,
  roughnessmap_fragment:
    'float roughnessFactor = min(sqrt(sqrt(pow4(texel.roughness) + 0.2 * spread)), 1.0);',
  metalnessmap_fragment: 'float metalnessFactor = texel.metalness;',
  normal_fragment_begin: `
float faceDirection = 1.0;
vec3 normal = rigstageAxes * texel.normal * inversesqrt(coherence);
vec3 nonPerturbedNormal = normal;`,
  emissivemap_fragment: 'totalEmissiveRadiance = texel.emissive;',
  lights_phong_fragment: `
#include <lights_phong_fragment>
material.specularShininess /= 1.0 + shininess * spread;
material.specularStrength = texel.metalness / max(max3(specular), 1e-4);`,
};

/** Goes before each light. three.js lights the mean normal, so this adds what the spread about it changes. */
const DIFFUSE_SPREAD = `
incidence = dot(normal, directLight.direction);
reflectedLight.directDiffuse += directLight.color * matt *
  (rigstage_spreadCosine(incidence * inversesqrt(coherence), coherence) - saturate(incidence));`;

/** Add-ons change three.js's chunks, so this one is read when it is needed. */
const directLights = (): string => `
float incidence;
vec3 matt = BRDF_Lambert(diffuseColor.rgb);
#ifdef STANDARD
matt *= 1.0 - metalnessFactor;
#endif
${ShaderChunk.lights_fragment_begin.replaceAll('RE_Direct(', `${DIFFUSE_SPREAD}\n$&`)}`;

/** Lights the pictures in the atlas as `source` would, and with its environment, fog and clipping. */
export function createQuadMaterial(
  source: Material,
  features: number,
  textures: Record<string, Texture>,
): MaterialCopy {
  const maps = Object.keys(source).filter((key) => /^map$|Map$/.test(key) && key !== 'envMap');
  const withFeatures = (code: string): string => code.replace('RIGSTAGE_FEATURES', `${features}u`);
  const onBeforeCompile: Material['onBeforeCompile'] = (shader) => {
    for (const [name, value] of Object.entries(textures)) shader.uniforms[name] = { value };
    shader.vertexShader = shader.vertexShader.replace(
      /void main.*/,
      (main) => `${VARYINGS}${VERTEX_INPUTS}${withFeatures(vertexFunctions)}\n${main}${PLACE}`,
    );
    const layers = 'uniform highp sampler2D rigstage_shapeAtlas, rigstage_depthAtlas;';
    shader.fragmentShader = shader.fragmentShader
      .replace('#include <lights_fragment_begin>', directLights)
      .replace(/#include <(\w+)>/g, (chunk, name: keyof typeof CHUNKS) => CHUNKS[name] ?? chunk)
      .replace('void main', (main) => `${VARYINGS}\n${layers}${withFeatures(fragmentFunctions)}\n${main}`);
  };
  return new MaterialCopy(
    source,
    {
      ...Object.fromEntries(maps.map((key) => [key, null])),
      ...{ transparent: true, blending: NormalBlending, side: DoubleSide, depthWrite: true },
      ...{
        vertexColors: false,
        flatShading: false,
        alphaTest: 0,
        alphaHash: false,
        alphaToCoverage: false,
        anisotropy: 0,
      },
      onBeforeCompile,
      customProgramCacheKey: () => `rigstage impostors ${features}`,
    },
    0,
  );
}
