import structs from '../../../shaders/render/scenery.wgsl?layout';
import { Feature } from '../../engine/pack/features.ts';
import type { CrowdTable } from '../../engine/scene/crowd-table.ts';
import { cornersOf } from '../../rig/bounds/box.ts';
import { distanceToTarget, subtract } from '../../view/camera.ts';
import { type Rgba, toLinear } from '../../view/color.ts';
import type { Environment } from '../../view/environment/environment.ts';
import { DEFAULT_LIGHTING } from '../../view/lighting.ts';
import type { Scenery } from '../../view/scenery.ts';
import type { Backend } from '../backend.ts';
import type { Frame, FrameScenery } from '../frame.ts';
import { lightFeatures } from '../lights.ts';
import { FLOOR_PROGRAM, floor as floorPass } from '../passes/floor.ts';
import { PANORAMA_PROGRAM, panorama } from '../passes/panorama.ts';
import { CASTER_PROGRAM, shadows } from '../passes/shadows.ts';
import type { RenderScene } from '../render-scene.ts';
import { fitCascades } from './cascades.ts';

const SCENERY = structs.Scenery.offsets;

const hasEnvironment = ({ shading, environment }: Scenery): boolean =>
  shading === 'pbr' || Boolean(environment);

/** Fetches the shaders that some scenery needs, and uploads its environment. */
export async function loadScenery(backend: Backend, scenery: Scenery): Promise<void> {
  await Promise.all([
    // Under a light that casts, since one may come later, and nothing waits for that.
    backend.loadEditions(lightFeatures(DEFAULT_LIGHTING, scenery)),
    scenery.shadows && backend.load(CASTER_PROGRAM),
    scenery.floor && backend.load(FLOOR_PROGRAM),
    scenery.environment?.panorama && backend.load(PANORAMA_PROGRAM),
  ]);
  await backend.editions.ibl?.follow(scenery);
}

/** `Scenery` in shaders/render/scenery.wgsl, but for its shadows. */
function packScenery(scene: RenderScene, scenery: Scenery, background: Rgba): Float32Array<ArrayBuffer> {
  const { fog, floor, environment, exposure = 1 } = scenery;
  const { camera } = scene.viewpoint;
  const { eye } = camera;
  const aspect = scene.size[0] / scene.size[1];
  const size = scene.bounds;
  const floats = new Float32Array(structs.Scenery.words);
  floats.set(background, SCENERY.background);
  floats.set(environment?.mean ?? [], SCENERY.meanRadiance);
  floats[SCENERY.exposure] = exposure;
  if (fog) {
    const [red, green, blue, alpha] = fog.color ?? [0, 0, 0, 0];
    const overBackground = [red, green, blue, 1].map(
      (value, at) => alpha * value + (1 - alpha) * background[at],
    );
    floats.set(overBackground, SCENERY.fogColor);
    floats[SCENERY.fogStart] = fog.near;
    floats[SCENERY.fogSlope] = Math.min(1 / (fog.far - fog.near), 1e20);
  }
  if (floor) {
    const corners = size ? cornersOf(size.shown) : [];
    const [red, green, blue, alpha] = floor.color;
    floats.set(toLinear([red, green, blue]), SCENERY.floorColor);
    floats[SCENERY.floorOpacity] = alpha;
    floats[SCENERY.floorLevel] = floor.height - eye[1];
    floats[SCENERY.floorFadeStart] = Math.max(
      3 * Math.abs(floor.height - eye[1]),
      camera.projection === 'perspective' ? 0 : camera.height * Math.hypot(1, aspect),
      distanceToTarget(camera),
      ...corners.map((corner) => Math.hypot(...subtract(corner, eye))),
    );
    if (floor.grid > 0) {
      floats.set([(eye[0] / floor.grid) % 100, (eye[2] / floor.grid) % 100], SCENERY.gridOrigin);
      floats[SCENERY.cellsAUnit] = 1 / floor.grid;
    }
  }
  return floats;
}

/** A frame with the scene's scenery, until the view or the scene changes. `uploaded` is the back end's environment. */
export function addScenery(
  bare: Frame,
  scene: RenderScene,
  table: CrowdTable,
  uploaded: Environment | undefined,
): Frame {
  const environment = hasEnvironment(scene.scenery) ? uploaded : undefined;
  // If the environment found no memory, Phong goes on without it.
  const scenery: Scenery = { ...scene.scenery, environment, shading: environment && scene.scenery.shading };
  const background: Rgba = environment?.panorama ? [0, 0, 0, 0] : bare.background;
  const floats = packScenery(scene, scenery, background);
  const features = lightFeatures(scene.lighting, scenery);
  const cascades = features & Feature.SHADOWED ? fitCascades(scene, table, floats) : [];
  const passes: FrameScenery['passes'] = { shadows: shadows(cascades, table.batchFeatures) };
  if (environment?.panorama) passes.panorama = panorama(features);
  if (scenery.floor) {
    const { grid, color } = scenery.floor;
    const lit = features | (grid > 0 ? Feature.GRID : 0);
    if (color[3] < 1) passes.blendedFloor = floorPass(lit | Feature.BLENDED);
    else passes.opaqueFloor = floorPass(lit);
  }
  return {
    ...bare,
    background,
    lightFeatures: features,
    uniforms: { ...bare.uniforms, scenery: floats },
    scenery: { cascades, passes },
  };
}
