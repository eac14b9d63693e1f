import structs from '../../../shaders/render/scenery.wgsl?layout';
import { FrameData } from '../../engine/frame-data.ts';
import { PLACEMENT_WORDS } from '../../engine/members/placement/placement-records.ts';
import type { CrowdEntry, CrowdTable } from '../../engine/scene/crowd-table.ts';
import { SceneBounds } from '../../engine/scene/scene-bounds.ts';
import { structWords } from '../../engine/struct-words.ts';
import { sizeOf } from '../../rig/bounds/box.ts';
import type { Vec3 } from '../../rig/rig.ts';
import { type Camera, cameraAxes, dot, moved, subtract } from '../../view/camera.ts';
import { shadowLight } from '../lights.ts';
import type { RenderScene } from '../render-scene.ts';
import { narrowCasters } from './narrow-casters.ts';
import { shadowCameras } from './shadow-camera.ts';
import { SHADOW_MAP_SIZE, WIDEST_FILTER } from './shadow-map.ts';

/** In figures: how far to either side of its edge a shadow is blurred, where the map's texels are fine enough. */
const SOFTNESS = 0.02;
/** Casters take the levels of figures this much smaller, because only their outline counts and the filter blurs it. */
const CASTER_SCALE = 1 / 4;
const SAMPLED_MEMBERS = 16;

/** The size of a member of the largest crowd, scale included. */
function typicalFigure(entries: readonly CrowdEntry[]): number {
  const { crowd, count } = entries.reduce((most, entry) => (entry.count > most.count ? entry : most));
  const stretches = Array.from({ length: SAMPLED_MEMBERS }, (_, sample) =>
    crowd.placement.stretch(Math.floor((sample * count) / SAMPLED_MEMBERS) * PLACEMENT_WORDS),
  );
  return Math.max(...stretches) * Math.max(...sizeOf(crowd.model.restBounds));
}

/** The rows of the transform from offsets from `eye` to the map of `light`. */
function toShadowMap(eye: Vec3, light: Camera): number[] {
  const { right, up, forward } = cameraAxes(light);
  // Shaders know both eyes only as 32-bit floats.
  const rounded = ([x, y, z]: Vec3): Vec3 => [Math.fround(x), Math.fround(y), Math.fround(z)];
  const offset = subtract(rounded(eye), rounded(light.eye));
  const row = (axis: Vec3, span: number, middle: number): number[] => [
    ...moved([0, 0, 0], axis, 1 / span),
    middle + dot(offset, axis) / span,
  ];
  return [...row(right, light.height, 0.5), ...row(up, -light.height, 0.5), ...row(forward, light.far, 0)];
}

function boundsOf(entries: readonly CrowdEntry[], time: number): SceneBounds {
  const bounds = new SceneBounds();
  for (const { crowd } of entries) bounds.include(crowd, time);
  return bounds;
}

/** The light's views of the crowds that cast shadows, nearest first. It writes them into the uniforms of the scenery too. */
export function fitCascades(scene: RenderScene, { entries }: CrowdTable, floats: Float32Array): FrameData[] {
  const light = shadowLight(scene.lighting);
  const casters = entries.filter(({ crowd }) => crowd.shadows.castShadow);
  if (!light || !scene.bounds || casters.length === 0) return [];
  const { shown, conservative } =
    casters.length < entries.length ? boundsOf(casters, scene.clock.read()) : scene.bounds;
  const { camera } = scene.viewpoint;
  const aspect = scene.size[0] / scene.size[1];
  const figure = typicalFigure(casters) || Math.hypot(...sizeOf(shown)) || 1;
  const floorHeight = scene.scenery.floor?.height;
  const lowestGround = Math.min(floorHeight ?? Infinity, scene.bounds.shown.min[1]);
  const { min, max } = scene.bounds.conservative;
  const heights = [
    Math.min(min[1], floorHeight ?? Infinity),
    Math.max(max[1], floorHeight ?? -Infinity),
  ] as const;
  const views = shadowCameras(camera, aspect, light.direction, { shown, conservative, figure }, lowestGround);
  floats[structs.Scenery.offsets.cascadeCount] = views.length;
  return views.map((view, index) => {
    const texel = view.height / SHADOW_MAP_SIZE;
    const fields = {
      toMap: toShadowMap(camera.eye, view),
      texel,
      radius: Math.min(Math.max((SOFTNESS * figure) / texel, 1), WIDEST_FILTER),
      flatness: view.height / view.far,
    };
    floats.set(
      structWords(structs.Cascade, fields),
      structs.Scenery.offsets.cascades + index * structs.Cascade.words,
    );
    const data = new FrameData(CASTER_SCALE);
    data.setView(view, 1, [SHADOW_MAP_SIZE, SHADOW_MAP_SIZE]);
    narrowCasters(data, view, camera, aspect, heights);
    return data;
  });
}
