import { addModel, addPicture, addShape } from '../../src/project/add-parts.ts';
import { keyCamera } from '../../src/project/camera-keys.ts';
import { AXES, changeCurves } from '../../src/project/channels.ts';
import { createCourseProject } from '../../src/project/course-figure.ts';
import { setEases, setHandle } from '../../src/project/key-edits.ts';
import { keyValues } from '../../src/project/key-values.ts';
import { changeClip } from '../../src/project/project.ts';
import { createMaterial } from '../../src/rig/material.ts';
import { createJoint } from '../../src/rig/rig.ts';

const floats = (...numbers) => Float32Array.from(numbers);
const translation = (x, y, z) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, y, z, 1];
const half = Math.SQRT1_2;

/** A skinned, morphed triangle, with a track of each kind that files bring. */
export const FLAG = {
  name: 'flag.glb',
  joints: [createJoint('Pole', -1, { weights: [0] }), createJoint('Tip', 0, { translation: [0, 1, 0] })],
  parts: [
    {
      joint: 0,
      material: createMaterial({ color: [0, 0, 1] }),
      skin: { joints: [0, 1], inverseBinds: floats(...translation(0, 0, 0), ...translation(0, -1, 0)) },
      mesh: {
        positions: floats(0, 0, 0, 1, 0, 0, 0.5, 2, 0),
        targets: [{ positions: floats(0, 0, 1, 0, 0, 1, 0, 0, 1) }],
        influences: {
          joints: Uint16Array.of(0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0),
          weights: floats(1, 0, 0, 0, 0.5, 0.5, 0, 0, 1, 0, 0, 0),
        },
      },
    },
  ],
  clips: [
    {
      name: 'Wave',
      duration: 2,
      tracks: [
        {
          joint: 1,
          property: 'rotation',
          interpolation: 'linear',
          times: floats(0, 2),
          values: floats(0, 0, 0, 1, 0, 0, half, half),
        },
        { joint: 0, property: 'weights', interpolation: 'step', times: floats(0, 1), values: floats(0, 1) },
        {
          joint: 1,
          property: 'translation',
          interpolation: 'cubic',
          times: floats(0, 2),
          values: floats(9, 9, 9, 0, 1, 0, 1, 2, 3, 4, 5, 6, 1, 1, 0, 7, 7, 7),
        },
      ],
    },
  ],
};

/** Holds something of all that a project can. fixtures/version-1.rigstage was saved from it. */
export function sampleProject() {
  const picture = { name: 'card.png', bytes: Uint8Array.of(137, 80, 78, 71, 1) };
  const dance = (clip) => {
    const keyed = [0, 90, 720, 45].reduce(
      (before, degrees, second) =>
        keyValues(course.joints, before, second, [
          { joint: 0, property: 'angle', axis: AXES.z, value: [degrees] },
        ]),
      clip,
    );
    const eased = changeCurves(keyed, ({ curve }) => setHandle(setEases(curve, [1], 'step'), 3, 'in', 0, 30));
    return {
      ...keyCamera(eased, 1, { eye: [0, 1, 5], target: [0, 1, 0], fov: 30, height: 2 }),
      loop: [1, 3],
      speed: 2,
    };
  };
  const course = createCourseProject();
  const figure = addModel(addPicture(addShape(changeClip(course, 0, dance), 'Box'), picture, 2), FLAG);
  return {
    ...figure,
    music: { file: { name: 'song.wav', bytes: Uint8Array.of(82, 73, 70, 70) }, start: -0.5, volume: 0.8 },
    tempo: { beatsPerMinute: 96, beatsPerBar: 3, firstBeat: 0.25, division: 2 },
    lighting: { ambient: [0.5, 0.5, 0.5], lights: [{ type: 'point', position: [0, 3, 2], range: 9 }] },
    backdrop: { color: [0, 0.5, 1], picture, floor: true, shadows: false },
    troupe: { count: 12, formation: 'circle', stagger: 0.25, spacing: 1.5 },
  };
}
