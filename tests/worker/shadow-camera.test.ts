import { expect, test } from 'vitest';
import structs from '../../shaders/render/scenery.wgsl?layout';
import { FRAME, FrameData } from '../../src/engine/frame-data.ts';
import { narrowCasters } from '../../src/render/scenery/narrow-casters.ts';
import { shadowCameras } from '../../src/render/scenery/shadow-camera.ts';
import { MOST_CASCADES, SHADOW_MAP_SIZE } from '../../src/render/scenery/shadow-map.ts';
import { cameraAxes, DEFAULT_CAMERA, dot, projectPoint, subtract } from '../../src/view/camera.ts';
import { constantsOf } from './wgsl.ts';

const SUN = [-0.5, -0.75, -0.65];
const bounds = { min: [-100, 0, -100], max: [100, 2, 100] };
const CROWD = { shown: bounds, conservative: bounds, figure: 2 };
const CAMERAS = {
  'at eye level': { eye: [3, 1.7, 5], target: [0, 1.5, -9] },
  'from above': { eye: [0, 40, 1], target: [0, 0, 0] },
  'from a slope': { eye: [0, 12, 30], target: [0, 0, 10] },
  'without perspective': { projection: 'orthographic', height: 20, eye: [90, 90, 90], target: [0, 0, 0] },
};
const ground = Array.from({ length: 101 ** 2 }, (_, i) => [
  2 * (i % 101) - 100,
  0,
  2 * Math.floor(i / 101) - 100,
]);
const texelOf = (light, point) => projectPoint(light, point, SHADOW_MAP_SIZE, SHADOW_MAP_SIZE);

test("the shader has the map's size", () => {
  expect(constantsOf('render/shadows')).toEqual({ SHADOW_MAP_SIZE });
  const { cascades, meanRadiance } = structs.Scenery.offsets;
  expect((meanRadiance - cascades) / structs.Cascade.words).toBe(MOST_CASCADES);
});

test('as the camera moves, a point keeps its place within its texel', () => {
  for (let step = 0; step < 20; step++) {
    const camera = { ...DEFAULT_CAMERA, eye: [0.37 * step, 1.7, 5], target: [step, 1.5, -9] };
    for (const coordinate of shadowCameras(camera, 2, SUN, CROWD).flatMap((light) =>
      texelOf(light, [0, 0, 0]),
    ))
      expect(coordinate).toBeCloseTo(Math.round(coordinate), 6);
  }
});

test.each(Object.entries(CAMERAS))(
  '%s, the nearest ground is shadowed finely, by few casters',
  (_, changes) => {
    const camera = { ...DEFAULT_CAMERA, ...changes };
    const [light] = shadowCameras(camera, 2, SUN, CROWD, 0);
    const data = new FrameData();
    data.setView(light, 1, [1, 1]);
    const casts = (point) =>
      [0, 4, 8, 12].every((at) => {
        const plane = data.floats.subarray(FRAME.planes + at);
        return dot(plane, subtract(point, light.eye)) + plane[3] >= 0;
      });
    const inMap = ground.filter(casts);
    narrowCasters(data, light, camera, 2, [0, 2]);
    const shows = (point) =>
      projectPoint(camera, point, 2, 1)?.every((at, axis) => at >= 0 && at <= 2 - axis);
    const depth = (point) => dot(subtract(point, camera.eye), cameraAxes(camera).forward);
    const seen = ground.filter(shows);
    const nearest = Math.min(...seen.map(depth));
    for (const point of seen.filter((point) => depth(point) < nearest + 20)) {
      const [x, y] = texelOf(light, point).map((at) => at / SHADOW_MAP_SIZE - 0.5);
      expect(Math.hypot(x, y)).toBeLessThan(5 / 12);
    }
    expect(light.height / SHADOW_MAP_SIZE).toBeLessThan(CROWD.figure / 20);
    expect(inMap.filter(shows).every(casts)).toBe(true);
    expect(ground.filter(casts).length).toBeLessThan(0.9 * inMap.length);
  },
);

test('at eye level, some cascade holds the ground until a figure is a hundredth of the view, in texels under a third of it', () => {
  const vast = { min: [-2000, 0, -2000], max: [2000, 2, 2000] };
  const camera = { ...DEFAULT_CAMERA, eye: [0, 1.7, 0], target: [0, 1.5, -9] };
  const lights = shadowCameras(camera, 16 / 9, SUN, { shown: vast, conservative: vast, figure: 2 }, 0);
  const slope = Math.tan((20 * Math.PI) / 180);
  for (let depth = 5; 2 * slope * depth < 100 * 2; depth += 5) {
    const point = [0.99 * (16 / 9) * slope * depth, 0, -depth];
    const holds = (light) =>
      Math.hypot(...texelOf(light, point).map((at) => at / SHADOW_MAP_SIZE - 0.5)) < 5 / 12;
    expect(lights.find(holds).height / SHADOW_MAP_SIZE).toBeLessThan(2 / 3);
  }
});
