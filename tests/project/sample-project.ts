import { createCourseProject } from '../../src/project/course-figure.ts';
import { keyCamera } from '../../src/project/keys/camera-keys.ts';
import { AXES, changeCurves } from '../../src/project/keys/channels.ts';
import { setEases, setHandle } from '../../src/project/keys/key-edits.ts';
import { keyValues } from '../../src/project/keys/key-values.ts';
import { changeClip } from '../../src/project/project.ts';
import { addModel, addPicture, addShape } from '../../src/project/rigging/add-parts.ts';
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

/** Holds something of all that a project of version 1 can. fixtures/version-1.rigstage was saved from it. */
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
    // The fixtures were saved with no column for the torso.
    columnMaps: course.columnMaps.map((map) => ({ ...map, columns: map.columns.with(4, []) })),
    music: { file: { name: 'song.wav', bytes: Uint8Array.of(82, 73, 70, 70) }, start: -0.5, volume: 0.8 },
    tempo: { beatsPerMinute: 96, beatsPerBar: 3, firstBeat: 0.25, division: 2 },
    lighting: { ambient: [0.5, 0.5, 0.5], lights: [{ type: 'point', position: [0, 3, 2], range: 9 }] },
    backdrop: { color: [0, 0.5, 1], picture, floor: true, shadows: false },
    troupe: { count: 12, formation: 'circle', stagger: 0.25, spacing: 1.5 },
  };
}

/** The same with all that version 2 adds. fixtures/version-2.rigstage was saved from it, at `FULL_PLACE`. */
export function fullProject() {
  const project = sampleProject();
  const { picture } = project.backdrop;
  const normalMap = { name: 'bumps.ktx2', bytes: Uint8Array.of(171, 75, 84) };
  const missing = { name: 'gone.png', bytes: new Uint8Array() };
  const extras = { json: '{"entry":{"extras":{"tag":"é"}}}' };
  const flag = project.parts.at(-1);
  const texture = {
    picture,
    uvSet: 1,
    transform: [2, 0, 0, 2, 0.5, 0],
    wrap: ['mirror', 'clamp'],
    magnify: 'nearest',
    minify: 'nearest',
    mipmaps: 'none',
  };
  const cloth = {
    ...flag,
    material: {
      ...flag.material,
      name: 'Cloth',
      transmission: 0.5,
      texture,
      emissiveTexture: { ...texture, uvSet: 0 },
      gltf: { json: '{"entry":{"name":"Cloth"}}', pictures: [picture, normalMap, missing] },
    },
    skin: { ...flag.skin, name: 'Staff', gltf: extras },
    mesh: {
      ...flag.mesh,
      name: 'Flag',
      gltf: extras,
      uvs: [floats(0, 0, 1, 0, 0, 1), floats(1, 1, 0, 1, 1, 0)],
      colors: new Float32Array(12).fill(0.5),
      attributes: { TANGENT: floats(1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, -1), _ID: floats(7, 8, 9) },
      targets: [{ ...flag.mesh.targets[0], name: 'billow', attributes: { TANGENT: new Float32Array(9) } }],
    },
  };
  return {
    ...project,
    joints: project.joints.with(0, { ...project.joints[0], role: 'leftUpperArm', gltf: extras }),
    parts: project.parts.with(-1, cloth),
    clips: project.clips.with(1, { ...project.clips[1], gltf: extras }),
    lighting: {
      ...project.lighting,
      lights: [
        ...project.lighting.lights,
        { type: 'directional', direction: [0, -1, 0], color: [1, 0.5, 0], intensity: 2 },
      ],
    },
    sources: [
      {
        name: 'flag.glb',
        json: '{"entry":{"asset":{"copyright":"CC0"}}}',
        pictures: [normalMap],
        leftOut: ['a scene'],
      },
      { name: 'wave.glb', json: '{"entry":{}}', leftOut: [], motionOnly: true },
    ],
    jointMaps: [
      {
        skeleton: ['Hips', 'Tail'],
        joints: [
          ['Hips', 'Pole'],
          ['Tail', null],
        ],
      },
    ],
  };
}

export const FULL_PLACE = {
  mode: 'animate',
  tool: 'rotate',
  clip: 1,
  playhead: 1.5,
  selection: [1],
  draft: [{ joint: 1, property: 'angle', axis: [0, 0, 1], nth: 0, value: [30] }],
  camera: { projection: 'perspective', eye: [0, 1, 5], target: [0, 1, 0], fov: 40, height: 2 },
  settings: {
    autoKey: false,
    repeats: false,
    framesPerSecond: 24,
    timelineSize: 200,
    video: {
      width: 640,
      height: 360,
      followsKeys: true,
      rate: 24,
      repeats: true,
      quality: 1,
      hasMusic: false,
    },
    picture: { width: 800, height: 600, isTransparent: true },
  },
};
