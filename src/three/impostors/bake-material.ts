import { Material, type MeshPhysicalMaterial, NoBlending, type Texture } from 'three';
import functions from '../../../shaders/three/impostor_fragment.wgsl?webgl2&embedded';
import { Feature } from '../../engine/pack/features.ts';
import type { BatchDraw } from '../draw/bridge.ts';
import { MaterialCopy } from '../draw/material-copy.ts';
import { texturesIn } from '../rig/read-object.ts';
import { patchesFor } from '../webgl/patch-shader.ts';

/** Whether a picture of a material's colour, normal and finish tells how it looks. A changed shader may do anything. */
export function canBake(material: Material): boolean {
  const { type, transmission, wireframe, lightMap, onBeforeCompile } = material as MeshPhysicalMaterial;
  return (
    /^Mesh(Standard|Physical|Phong|Lambert|Basic)Material$/.test(type) &&
    onBeforeCompile === Material.prototype.onBeforeCompile &&
    !(
      transmission ||
      wireframe ||
      lightMap ||
      texturesIn(material).some((texture) => 'isVideoTexture' in texture)
    )
  );
}

/** All of a material that its pictures depend on. */
export function bakedState(material: Material): unknown[] {
  const { version, color, emissive, emissiveIntensity, roughness, metalness, opacity, alphaTest, side } =
    material as MeshPhysicalMaterial;
  const maps = texturesIn(material).filter((texture) => texture !== Reflect.get(material, 'envMap'));
  return [
    ...[
      version,
      ...color,
      ...(emissive ?? []),
      emissiveIntensity,
      roughness,
      metalness,
      opacity,
      alphaTest,
      side,
    ],
    ...maps.flatMap((map) => [map, map.version, ...map.offset, ...map.repeat]),
  ];
}

const OUTPUTS = `
varying float rigstageChannel;
layout(location = 1) out highp vec4 rigstageShape;
layout(location = 2) out highp vec4 rigstageFinish;`;

/** A surface that lets light through takes only its share of the samples. The view is upside down, and so is `normal`. */
const write = (isLit: boolean, isBlended: boolean): string => `
${isBlended ? 'if (diffuseColor.a <= fract(dot(gl_FragCoord.xy, vec2(0.754878, 0.569840)))) discard;' : ''}
#if defined(STANDARD)
vec2 rigstageSurface = vec2(roughnessFactor, metalnessFactor);
#elif defined(PHONG)
vec2 rigstageSurface = vec2(1.0, specularStrength * max3(specular));
#else
vec2 rigstageSurface = vec2(1.0, 0.0);
#endif
mat3x4 rigstageTexel = rigstage_encodeTexel(
  ${isLit ? 'diffuseColor.rgb, totalEmissiveRadiance, normal * vec3(1.0, -1.0, 1.0)' : 'vec3(0.0), diffuseColor.rgb, vec3(0.0, 0.0, 1.0)'},
  rigstageSurface, rigstageChannel);
gl_FragColor = rigstageTexel[0];
rigstageShape = rigstageTexel[1];
rigstageFinish = rigstageTexel[2];
return;
`;

/** The user's material up to where it would be lit. It writes what it has then as a texel. */
export function createBakeMaterial(
  { batch, listed }: BatchDraw,
  textures: Record<string, Texture>,
): MaterialCopy {
  const { material } = listed;
  const features = batch.features | Feature.FILTERED;
  const posing = patchesFor(material, features, { isTinted: true, hasNormals: listed.hasNormals }, textures);
  const isLit = material.type !== 'MeshBasicMaterial';
  const onBeforeCompile: Material['onBeforeCompile'] = (shader, renderer) => {
    posing.onBeforeCompile(shader, renderer);
    shader.vertexShader = `varying float rigstageChannel;\n${shader.vertexShader}`.replace(
      '#include <begin_vertex>',
      '$&\nrigstageChannel = rigstagePosed[3].w;',
    );
    shader.fragmentShader = shader.fragmentShader
      .replace('void main', () => `${OUTPUTS}\n${functions.replace('RIGSTAGE_FEATURES', '0u')}\nvoid main`)
      .replace(
        /#include <(lights_(physical|phong|lambert)|opaque)_fragment>/,
        (next) => write(isLit, material.transparent) + next,
      );
  };
  const state = {
    transparent: false,
    blending: NoBlending,
    depthTest: true,
    depthWrite: true,
    clippingPlanes: null,
    envMap: null,
  };
  return new MaterialCopy(material, { ...posing, onBeforeCompile, ...state }, batch.features, listed);
}
