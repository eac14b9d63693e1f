import {
  createJoint,
  createMaterial,
  createSphere,
  type Part,
  type Rgb,
  type Rig,
  type Track,
  type Vec3,
} from 'rigstage';

const YELLOW: Rgb = [1, 0.8, 0.15];
const ORANGE: Rgb = [1, 0.42, 0.12];
const CREAM: Rgb = [1, 0.96, 0.8];
const [BODY, NEAR_WING, FAR_WING] = [0, 1, 2];

/** A bird of stretched spheres, facing +X. Its clip is one beat of the wings. */
export function createBird(): Rig {
  const joints = [
    createJoint('Body', -1),
    createJoint('NearWing', BODY, { translation: [-0.14, -0.02, 0.4] }),
    createJoint('FarWing', BODY, { translation: [-0.14, -0.02, -0.4] }),
  ];
  const parts: Part[] = [];
  const mesh = createSphere({ radius: 1, segments: 20 });
  const addBlob = (parent: number, color: Rgb, translation: Vec3, scale: Vec3): void => {
    const material = createMaterial({ color, specular: [0.6, 0.6, 0.6], shininess: 24 });
    parts.push({ joint: joints.length, mesh, material });
    joints.push(createJoint(`Blob ${parts.length}`, parent, { translation, scale }));
  };

  addBlob(BODY, YELLOW, [0, 0, 0], [0.58, 0.48, 0.45]);
  addBlob(BODY, CREAM, [0.08, -0.15, 0], [0.45, 0.35, 0.4]);
  addBlob(BODY, ORANGE, [-0.6, 0.12, 0], [0.26, 0.11, 0.2]); // Tail
  addBlob(BODY, ORANGE, [0.6, 0, 0], [0.27, 0.1, 0.2]); // Beak
  addBlob(BODY, ORANGE, [0.54, -0.12, 0], [0.22, 0.08, 0.17]);
  addBlob(BODY, [1, 1, 1], [0.28, 0.19, 0.3], [0.19, 0.2, 0.16]); // Eye
  addBlob(BODY, [0.08, 0.08, 0.14], [0.34, 0.2, 0.42], [0.08, 0.1, 0.06]);
  addBlob(NEAR_WING, ORANGE, [-0.1, 0, 0.32], [0.3, 0.08, 0.42]);
  addBlob(FAR_WING, ORANGE, [-0.1, 0, -0.32], [0.3, 0.08, 0.42]);

  const beat = (joint: number, axis: Vec3): Track => ({
    joint,
    property: 'angle',
    axis,
    interpolation: 'linear',
    times: new Float32Array([0, 0.11, 0.16, 0.31, 0.36]),
    values: new Float32Array([70, -55, -60, 60, 70]),
  });
  const tracks = [beat(NEAR_WING, [-1, 0, 0]), beat(FAR_WING, [1, 0, 0])];
  return { name: 'Bird', joints, parts, clips: [{ name: 'Flap', duration: 0.36, tracks }] };
}
