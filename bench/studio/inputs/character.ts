import { mat4n as mat4, quatn as quat } from 'wgpu-matrix';
import { createDancer } from '../../../src/figures/index.ts';
import { writeGlb } from '../../../src/formats/gltf/write/write-glb.ts';
import { restWorlds } from '../../../src/project/rigging/rest-pose.ts';
import type { Track } from '../../../src/rig/clip.ts';
import { createJoint, type Joint, type Rig } from '../../../src/rig/rig.ts';

export const CHARACTER_JOINTS = 100;
const FRAMES_A_SECOND = 30;
/** Joints in a finger or a strand of hair. */
const STRAND = 4;

/** The dancer's joints, and then strands on its hands and head. */
function withStrands(body: readonly Joint[]): Joint[] {
  const bases = ['LeftHand', 'RightHand', 'Head', 'Head'].map((base) =>
    body.findIndex(({ name }) => name === base),
  );
  const joints = [...body];
  for (let strand = 0; joints.length < CHARACTER_JOINTS; strand++) {
    for (let link = 0; link < STRAND; link++) {
      const parent = link === 0 ? bases[strand % bases.length] : joints.length - 1;
      joints.push(createJoint(`Strand${strand}_${link}`, parent, { translation: [0, 0.01, strand / 2000] }));
    }
  }
  return joints;
}

const degrees = (column: number, frame: number): number => 12 * Math.sin(column + frame / (9 + (column % 7)));

/** The dancer as a GLB file, with 100 joints in its skin. Its clip keys all of them on every frame, as a bake does. */
export async function characterFile(seconds: number): Promise<Uint8Array> {
  const dancer = createDancer();
  const joints = withStrands(dancer.joints);
  const added = [...joints.keys()].slice(dancer.joints.length);
  const binds = added.flatMap((joint) => mat4.inverse(restWorlds(joints)[joint]));
  const parts = dancer.parts.map(({ skin, ...part }) => ({
    ...part,
    skin: skin && {
      joints: [...skin.joints, ...added],
      inverseBinds: Float32Array.from([...skin.inverseBinds, ...binds]),
    },
  }));
  const times = Float32Array.from({ length: seconds * FRAMES_A_SECOND + 1 }, (_, n) => n / FRAMES_A_SECOND);
  const tracks = joints.map(({ rotation }, joint): Track => {
    const values = new Float32Array(4 * times.length);
    for (const frame of times.keys())
      values.set(quat.rotateX([...rotation], (degrees(joint, frame) * Math.PI) / 180), 4 * frame);
    return { joint, property: 'rotation', interpolation: 'linear', times, values };
  });
  const rig: Rig = {
    name: 'Character',
    joints,
    parts,
    clips: [{ name: 'Baked', duration: seconds, tracks }],
  };
  return (await writeGlb(rig)).bytes;
}

/** A BVH file for a skeleton like the character's, in centimetres, whose every joint turns on every frame. */
export function motionText(seconds: number): string {
  const joints = withStrands(createDancer().joints);
  const declare = (joint: number): string => {
    const { name, parent, translation } = joints[joint];
    const children = [...joints.keys()].filter((child) => joints[child].parent === joint);
    return [
      `${parent < 0 ? 'ROOT' : 'JOINT'} take:${name} {`,
      `OFFSET ${translation.map((metres) => (100 * metres).toFixed(3)).join(' ')}`,
      'CHANNELS 3 Zrotation Xrotation Yrotation',
      ...(children.length > 0 ? children.map(declare) : ['End Site { OFFSET 0 1 0 }']),
      '}',
    ].join('\n');
  };
  const rows = Array.from({ length: seconds * FRAMES_A_SECOND }, (_, frame) =>
    Array.from({ length: 3 * joints.length }, (_, column) => degrees(column, frame).toFixed(2)).join(' '),
  );
  const motion = ['MOTION', `Frames: ${rows.length}`, `Frame Time: ${1 / FRAMES_A_SECOND}`];
  return ['HIERARCHY', declare(0), ...motion, ...rows].join('\n');
}
