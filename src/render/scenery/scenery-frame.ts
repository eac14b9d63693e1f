import structs from '../../../shaders/render/scenery.wgsl?layout';
import { FrameData } from '../../engine/frame-data.ts';
import { PLACEMENT_WORDS } from '../../engine/members/placement-records.ts';
import { Feature } from '../../engine/pack/features.ts';
import type { CrowdTable } from '../../engine/scene/crowd-table.ts';
import { cornersOf, sizeOf } from '../../rig/bounds/box.ts';
import type { Vec3 } from '../../rig/rig.ts';
import { type Camera, cameraAxes, distanceToTarget, dot, moved, subtract } from '../../view/camera.ts';
import { toLinear } from '../../view/color.ts';
import type { SceneryFrame } from '../frame.ts';
import { lightFeatures, shadowLight } from '../lights.ts';
import { SHADOW_MAP_SIZE } from '../passes/shadows.ts';
import type { RenderScene } from '../render-scene.ts';
import { narrowCasters } from './narrow-casters.ts';
import { shadowCamera } from './shadow-camera.ts';

const SCENERY = structs.Scenery.offsets;

/** Casters take the levels of figures this much smaller, because only their outline counts and the filter blurs it. */
const CASTER_SCALE = 1 / 4;
const SAMPLED_MEMBERS = 16;

/** The size of a member of the largest crowd, scale included. */
function typicalFigure({ entries }: CrowdTable): number {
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

/** What a back end needs to draw the scene's shadows, fog and floor, until the view or the scene changes. */
export function describeScenery(scene: RenderScene, table: CrowdTable): SceneryFrame {
  const { background, lighting, scenery } = scene;
  const { fog, floor } = scenery;
  const { camera } = scene.viewpoint;
  const { eye } = camera;
  const aspect = scene.size[0] / scene.size[1];
  const size = scene.bounds;
  const floats = new Float32Array(structs.Scenery.words);
  floats.set(background, SCENERY.background);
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

  let shadow: SceneryFrame['shadow'];
  const light = shadowLight(lighting);
  if (scenery.shadows && light && size) {
    const figure = typicalFigure(table) || Math.hypot(...sizeOf(size.shown)) || 1;
    const view = shadowCamera(
      camera,
      aspect,
      light.direction,
      { shown: size.shown, conservative: size.conservative, figure },
      floor?.height,
    );
    const data = new FrameData(CASTER_SCALE);
    data.setView(view, 1, [SHADOW_MAP_SIZE, SHADOW_MAP_SIZE]);
    const heights = [size.conservative.min[1], size.conservative.max[1], ...(floor ? [floor.height] : [])];
    narrowCasters(data, view, camera, aspect, [Math.min(...heights), Math.max(...heights)]);
    floats.set(toShadowMap(eye, view), SCENERY.toShadowMap);
    floats[SCENERY.shadowTexel] = view.height / SHADOW_MAP_SIZE;
    shadow = data;
  }
  const features = lightFeatures(lighting, { ...scenery, shadows: Boolean(shadow) });
  return {
    floats,
    shadow,
    floor:
      floor && features | (floor.grid > 0 ? Feature.GRID : 0) | (floor.color[3] < 1 ? Feature.BLENDED : 0),
  };
}
