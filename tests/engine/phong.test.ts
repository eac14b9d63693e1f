// The view is 64 pixels across, and shows the square from -1 to 1.
import { describe, test } from 'vitest';
import { createJoint } from '../../src/index.ts';
import { decode, expectLight, expectPixel, grey, texture } from './pixels.ts';
import { clip, figure, floats, forCorners, square, track } from './rigs.ts';
import { HEADLIGHT, onEachBackend } from './stages.ts';

const ORANGE = [0.9, 0.6, 0.3];
const WHITE_MATT = figure({ material: {} });
const radians = (degrees) => (degrees * Math.PI) / 180;
const scaled = (color, amount) => color.map((channel) => decode(channel) * amount);
/** A light that comes from the right, this far from the view's axis. */
const from = (degrees, more) => ({
  type: 'directional',
  direction: [-3 * Math.sin(radians(degrees)), 0, -3 * Math.cos(radians(degrees))],
  ...more,
});

onEachBackend((view) => {
  const middleIs = async (light, rig, options) => expectLight(await view.show(rig, options), light);

  describe('lights', () => {
    test('ambient multiplies the colour', () =>
      middleIs(
        [decode(0.9) * decode(0.4), decode(0.6) * decode(0.8), decode(0.3)],
        figure({ material: { color: ORANGE } }),
        { ambient: 'rgb(40% 80% 100%)', lights: [] },
      ));
    test('diffuse falls with the cosine', () =>
      middleIs(scaled(ORANGE, 0.5), figure({ material: { color: ORANGE } }), { lights: [from(60)] }));
    test('a light behind the surface adds nothing', () =>
      middleIs(grey(decode(0.4)), figure({ material: { specular: grey(1), shininess: 1 } }), {
        ambient: '#666',
        lights: [from(100)],
      }));
    test('coloured lights add up, in linear light', () =>
      middleIs([0.3 + 0.5 * decode(0.4), 0.5, 0], WHITE_MATT, {
        lights: [from(0, { color: 'red', intensity: 0.3 }), from(-60, { color: '#66ff00' })],
      }));
    test('all eight lights count', () =>
      middleIs(grey(0.4), WHITE_MATT, { lights: Array(8).fill(from(0, { intensity: 0.05 })) }));

    test("the highlight is Phong's, in the specular colour", () =>
      middleIs(
        scaled(ORANGE, Math.cos(radians(25)) ** 10),
        figure({ material: { color: grey(0), specular: ORANGE, shininess: 10 } }),
        { lights: [from(25)] },
      ));

    test('in perspective the highlight depends on where the eye is', async () => {
      await view.show(figure({ material: { color: grey(0), specular: grey(1), shininess: 4 } }));
      view.stage.setCamera({ projection: 'perspective', eye: [0, 0, 1], fov: 90 });
      const cosine = 1 / Math.hypot(24.5 / 32, 0.5 / 32, 1);
      expectLight(await view.stage.snapshot(), grey(cosine ** 4), 56, 32);
    });

    test.each([undefined, 1.5])('a point light with range %s', async (range) => {
      const lights = [{ type: 'point', position: [0.5, 0.25, 0.5], color: 'yellow', range }];
      const image = await view.show(WHITE_MATT, { lights });
      for (const [x, y] of [
        [48, 24],
        [24, 40],
        [0, 63],
      ]) {
        const distance = Math.hypot((x + 0.5) / 32 - 1 - 0.5, 1 - (y + 0.5) / 32 - 0.25, 0.5);
        const light = (0.5 / distance) * Math.max(0, 1 - (distance / (range ?? Infinity)) ** 2) ** 2;
        expectLight(image, [light, light, 0], x, y);
      }
    });
  });

  describe('colours', () => {
    test('emissive adds to what is lit', () =>
      middleIs(
        scaled(ORANGE, 1).map((glow) => glow + 0.1),
        figure({ material: { emissive: ORANGE } }),
        { lights: [{ ...HEADLIGHT, intensity: 0.1 }] },
      ));

    test('an emissive texture multiplies emissive, on its own UVs', async () => {
      const emissiveTexture = await texture([2, 1], (x) => [255, 255 * x, 102, 255], { uvSet: 1 });
      const mesh = square(2, { uvs: [forCorners([0.25, 0]), forCorners([0.75, 0])] });
      const glow = [decode(0.9), decode(0.6), decode(0.3) * decode(0.4)];
      await middleIs(glow, figure({ mesh, material: { emissive: ORANGE, emissiveTexture } }), { lights: [] });
    });

    test('unlit ignores the lights', () =>
      middleIs(scaled(ORANGE, 1), figure({ material: { color: ORANGE, unlit: true } }), { lights: [] }));

    test('vertex colours are interpolated in linear light, and multiply the colour', async () => {
      const colors = floats([0, 1, 0.5, 1], [1, 0, 0.5, 1], [1, 0, 0.5, 1], [0, 1, 0.5, 1]);
      const image = await view.show(
        figure({ mesh: square(2, { colors }), material: { color: [1, 1, 0.6] } }),
      );
      expectLight(image, [16.5 / 64, 47.5 / 64, 0.5 * decode(0.6)], 16, 20);
    });

    test("a member's tint multiplies the colour", async () => {
      const image = await view.show(figure({ mesh: square(1), material: { color: grey(0.8) } }), {
        positions: [-0.5, 0, 0, 0.5, 0, 0],
        tints: [0.2, 0.6, 1, 1, 0, 0.4],
      });
      expectLight(image, scaled([0.2, 0.6, 1], decode(0.8)), 16, 32);
      expectLight(image, scaled([1, 0, 0.4], decode(0.8)), 48, 32);
    });
  });

  describe('normals', () => {
    const leaning = square(2, { normals: forCorners([0.6, 0, 0.8]) });

    test('without them a face is shaded flat', () => {
      // The face leans 60° to the right.
      const rest = { rotation: [0, Math.sin(radians(30)), 0, Math.cos(radians(30))] };
      const rig = figure({ mesh: square(2, { normals: undefined }), material: {}, rest });
      return middleIs(grey(Math.cos(radians(45))), rig, { lights: [from(15)] });
    });

    const afterStretch = grey(0.8 / Math.hypot(0.6 / 0.25, 0.8));
    test("a joint's uneven scale turns them", () =>
      middleIs(afterStretch, figure({ mesh: leaning, material: {}, rest: { scale: [0.25, 1, 1] } })));
    test("a member's uneven scale turns them", () =>
      middleIs(afterStretch, figure({ mesh: leaning, material: {} }), { scales: [0.25, 1, 1] }));

    test('morph targets move them', () => {
      const mesh = square(2, { targets: [{ normals: forCorners([2, 0, 0]) }] });
      return middleIs(grey(Math.SQRT1_2), figure({ mesh, material: {}, rest: { weights: [0.5] } }));
    });

    describe.each([false, true])('with twoSided %s', (twoSided) => {
      const sided = (more) => figure({ mesh: leaning, material: { twoSided }, ...more });
      // Mirrored in x, the normal leans to the left, and straight at this light.
      const lights = [{ type: 'directional', direction: [0.6, 0, -0.8], intensity: 0.5 }];
      const mirror = [-1, 1, 1];
      const [front, unmirrored] = [grey(0.5), grey(0.5 * 0.28)];
      const halfTurn = [1, 0, 0, 0];

      test('the back is lit as a front, or not drawn', () =>
        middleIs(twoSided ? front : grey(0), sided(), { lights, rotations: halfTurn }));
      test('the back of a mirrored member', () =>
        middleIs(twoSided ? unmirrored : grey(0), sided(), { lights, rotations: halfTurn, scales: mirror }));
      test('a mirrored part', () => middleIs(front, sided({ rest: { scale: mirror } }), { lights }));
      test('a mirrored part of a mirrored member', () =>
        middleIs(unmirrored, sided({ rest: { scale: mirror } }), { lights, scales: mirror }));
      test('a part mirrored by its parent', () => {
        const joints = [createJoint('part', 1), createJoint('parent', -1, { scale: mirror })];
        return middleIs(front, sided({ joints }), { lights });
      });

      test('a member that becomes mirrored beside one that is not', async () => {
        view.faceOn();
        view.stage.setLights({ ambient: 'black', lights });
        const crowd = await view.add(sided(), { positions: [-1, 0, 0, 1, 0, 0] });
        await view.stage.settled();
        crowd.set({ scales: mirror }, 1);
        const image = await view.stage.snapshot();
        expectLight(image, unmirrored, 16, 32);
        expectLight(image, front, 48, 32);
      });

      test('a clip that scales through zero', async () => {
        const clips = [clip(2, [track('scale', [0, 1], [[1, 1, 1], mirror])])];
        await middleIs(unmirrored, sided({ clips }), { lights });
        expectPixel(await view.pictureAt(0.5), grey(0));
        expectLight(await view.pictureAt(1), front);
      });
    });
  });
});
