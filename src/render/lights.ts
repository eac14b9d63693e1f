import structs from '../../shaders/render/lighting.wgsl?layout';
import { Feature, textureFeature } from '../engine/pack/features.ts';
import { structWords } from '../engine/struct-words.ts';
import type { Vec3 } from '../rig/rig.ts';
import { moved, subtract } from '../view/camera.ts';
import { type Rgb, toLinear } from '../view/color.ts';
import type { DirectionalLight, Lighting } from '../view/lighting.ts';
import type { Scenery } from '../view/scenery.ts';

const { words, offsets } = structs.Lighting;
const IBL = Feature.ENVIRONMENT | Feature.PBR;

/** `Lighting` in shaders/render/lighting.wgsl. */
export function packLighting({ ambient, lights }: Lighting, eye: Vec3): Float32Array<ArrayBuffer> {
  const floats = new Float32Array(words);
  floats.set(toLinear(ambient), offsets.ambient);
  new Uint32Array(floats.buffer)[offsets.lightCount] = lights.length;
  // Shaders shadow the first light, which must be the first directional one.
  const ordered = [...lights].sort((a, b) => Number(a.type === 'point') - Number(b.type === 'point'));
  ordered.forEach((light, index) => {
    const color = moved([0, 0, 0], toLinear(light.color ?? [1, 1, 1]), light.intensity ?? 1);
    const fields =
      light.type === 'point'
        ? { place: [...subtract(light.position, eye), 1], color, inverseRange: 1 / (light.range ?? Infinity) }
        : {
            place: moved([0, 0, 0], light.direction, -1 / Math.hypot(...light.direction)),
            color,
            inverseRange: 0,
          };
    floats.set(structWords(structs.Light, fields), offsets.lights + structs.Light.words * index);
  });
  return floats;
}

/** The light that casts shadows, when they are on. */
export function shadowLight({ lights }: Lighting): DirectionalLight<Rgb> | undefined {
  return lights.find((light) => light.type === 'directional');
}

/** The features that a stage's lights, their shadows, its fog and its shading call for. */
export function lightFeatures(lighting: Lighting, { shadows, fog, shading, environment }: Scenery): number {
  const { lights } = lighting;
  return (
    (lights.some(({ type }) => type === 'point') ? Feature.POINT_LIGHTS : 0) |
    (lights.length > 1 ? Feature.TWO_LIGHTS : 0) |
    (lights.length > 2 ? Feature.MANY_LIGHTS : 0) |
    (shadows && shadowLight(lighting) ? Feature.SHADOWED : 0) |
    (fog ? Feature.FOG : 0) |
    (shading === 'pbr' ? IBL : environment ? Feature.ENVIRONMENT : 0)
  );
}

/** The features that draw a batch under lights that call for `lights`. */
export function underLights(features: number, lights: number): number {
  const unused = lights & Feature.PBR ? Feature.SHINY : textureFeature('metallicRoughnessTexture');
  return (features & ~unused) | (features & Feature.UNLIT ? lights & (Feature.FOG | IBL) : lights);
}

/** The same for the compute rasteriser, whose samples are fogged later. */
export function rasterFeatures(features: number, lights: number): number {
  return underLights(features, lights & ~Feature.FOG);
}
