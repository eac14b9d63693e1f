import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { SMOOTH } from '../../../src/project/curves/curve.ts';
import { DEFAULT_EDITOR_STATE } from '../../../src/project/editor-state.ts';
import { writeProject } from '../../../src/project/file/write-project.ts';
import { ANGLE_ORDER } from '../../../src/project/keys/channels.ts';
import { type Channel, createClip, createPart, createProject } from '../../../src/project/project.ts';
import { createMaterial } from '../../../src/rig/material.ts';
import { createJoint } from '../../../src/rig/rig.ts';
import { createBox } from '../../../src/rig/shapes.ts';
import { largeObj } from '../../library/models.ts';
import { CHARACTER_JOINTS, characterFile, motionText } from './character.ts';
import { courseFolder, GROUPS } from './course-folder.ts';

const LIMB = 10;

const degrees = (column: number, row: number): number => 20 * Math.sin(0.7 * row + 1.3 * column);

/** Limbs of boxes, as a `.rigstage` file. Each pose, a second after the last, has three angles for every joint. */
async function danceFile(count: number, poses: number): Promise<Buffer> {
  const joints = Array.from({ length: count }, (_, joint) =>
    joint % LIMB === 0
      ? createJoint(`Joint ${joint}`, -1, { translation: [joint / LIMB - 2.5, 0.2, 0] })
      : createJoint(`Joint ${joint}`, joint - 1, { translation: [0, 0.3, 0] }),
  );
  const [mesh, material] = [createBox({ width: 0.25, height: 0.25, depth: 0.25 }), createMaterial()];
  const channels = joints.flatMap((_, joint) =>
    ANGLE_ORDER.map((axis, nth): Channel => {
      const times = Float32Array.from({ length: poses }, (_, pose) => pose);
      const values = times.map((pose) => degrees(3 * joint + nth, pose));
      const eases = new Uint8Array(poses).fill(SMOOTH);
      return { joint, property: 'angle', axis, curve: { times, values, eases } };
    }),
  );
  const project = createProject({
    name: `Dance of ${poses}`,
    joints,
    parts: joints.map((_, joint) => createPart({ joint, mesh, material })),
    // They cost a software GPU much, and the page's thread nothing.
    backdrop: { ...createProject().backdrop, floor: false, shadows: false },
    clips: [createClip('Dance', { duration: poses - 1, channels })],
  });
  const file = await writeProject(project, { ...DEFAULT_EDITOR_STATE, mode: 'animate', selection: [1] });
  return Buffer.from(await file.arrayBuffer());
}

/** A box of its own size on each of `count` joints, so that no two parts share an array. */
export async function partsFile(count: number): Promise<Buffer> {
  const side = Math.ceil(Math.sqrt(count));
  const joints = Array.from({ length: count }, (_, joint) =>
    createJoint(`Part ${joint}`, -1, { translation: [joint % side, 0, Math.floor(joint / side)] }),
  );
  const material = createMaterial();
  const parts = joints.map((_, joint) =>
    createPart({ joint, mesh: createBox({ width: 0.5, height: 1 + joint / count, depth: 0.5 }), material }),
  );
  const file = await writeProject(
    createProject({ name: `${count} parts`, joints, parts }),
    DEFAULT_EDITOR_STATE,
  );
  return Buffer.from(await file.arrayBuffer());
}

function poseText(columns: number, rows: number): Buffer {
  const line = (row: number): string =>
    Array.from({ length: columns }, (_, column) => degrees(column, row).toFixed(1)).join(' ');
  return Buffer.from(Array.from({ length: rows }, (_, row) => line(row)).join('\n'));
}

/** A stereo WAV file of a beating tone, at 44.1 kHz. */
function musicFile(seconds: number): Buffer {
  const rate = 44_100;
  const second = new Int16Array(2 * rate).map((_, i) => 9000 * Math.sin(i / 40) * (1 - (i % rate) / rate));
  const size = seconds * second.byteLength;
  const words = (...values: number[]): Buffer => Buffer.from(Uint32Array.from(values).buffer);
  const head = [
    'RIFF',
    words(36 + size),
    'WAVEfmt ',
    words(16, 0x2_0001, rate, 4 * rate, 0x10_0004),
    'data',
    words(size),
  ];
  return Buffer.concat([
    ...head.map((piece) => Buffer.from(piece)),
    Buffer.alloc(size, new Uint8Array(second.buffer)),
  ]);
}

/** `side` counts the quads along each side of the model, `crowd` the lab's members, and `links` the parts of a limb. */
export const SIZES = [
  {
    title: 'Small',
    poses: 200,
    joints: 100,
    rows: 187,
    side: 134,
    music: 24,
    frames: 2,
    troupe: 10_000,
    crowd: 4,
    links: 3,
    motion: 30,
  },
  {
    title: 'Large',
    poses: 2000,
    joints: 1000,
    rows: 1871,
    side: 424,
    music: 240,
    frames: 20,
    troupe: 100_000,
    crowd: 40,
    links: 32,
    motion: 300,
  },
];
export type Size = (typeof SIZES)[number];

/** Of the dance, and of the pose text; and the poses of the figure with many joints. */
const [JOINTS, COLUMNS, FEW_POSES] = [60, 40, 10];

export interface Inputs extends Size {
  readonly paths: Record<
    'dance' | 'tree' | 'poses' | 'model' | 'music' | 'folder' | 'character' | 'motion',
    string
  >;
}

export async function writeInputs(folder: string, size: Size): Promise<Inputs> {
  const write = async (name: string, bytes: Uint8Array | string): Promise<string> => {
    await mkdir(dirname(join(folder, name)), { recursive: true });
    await writeFile(join(folder, name), bytes);
    return join(folder, name);
  };
  for (const [path, bytes] of Object.entries(courseFolder(size.links)))
    await write(`${size.title}/${path}`, bytes);
  const paths = {
    dance: await write('dance.rigstage', await danceFile(JOINTS, size.poses)),
    tree: await write('tree.rigstage', await danceFile(size.joints, FEW_POSES)),
    poses: await write('poses.txt', poseText(COLUMNS, size.rows)),
    model: await write('ground.obj', largeObj(size.side).bytes),
    music: await write('music.wav', musicFile(size.music)),
    folder: join(folder, size.title),
    character: await write('character.glb', await characterFile(size.motion)),
    motion: await write('take.bvh', motionText(size.motion)),
  };
  return { ...size, paths };
}

export function describe(size: Size): string {
  const { title, poses, joints, rows, side, music, frames, troupe, crowd, links, motion } = size;
  const n = (count: number): string => count.toLocaleString('en');
  return `${title}: a dance of ${JOINTS} joints and ${n(poses)} poses, a figure of ${n(joints)} joints and ${FEW_POSES} poses, pose text of ${COLUMNS} × ${n(rows)}, an OBJ of ${n(2 * side * side)} triangles, ${music} s of WAV, ${frames} frames of video, a troupe of ${n(troupe)}, a crowd of ${crowd}, a folder of ${4 * links + 2} OBJ parts with up to ${GROUPS} groups each, a skinned character of ${CHARACTER_JOINTS} joints with ${motion} s of keys on every frame, and as much BVH.`;
}
