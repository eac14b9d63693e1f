import { ANGLE_ORDER } from '../../src/project/channels.ts';
import { SMOOTH } from '../../src/project/curve.ts';
import { writeProject } from '../../src/project/file/write-project.ts';
import { type Channel, createClip, createPart, createProject } from '../../src/project/project.ts';
import { FIRST_WORKPLACE } from '../../src/project/workplace.ts';
import { createMaterial } from '../../src/rig/material.ts';
import { createJoint } from '../../src/rig/rig.ts';
import { createBox } from '../../src/rig/shapes.ts';

export const JOINTS = 60;
const LIMB = 10;

const degrees = (column: number, row: number): number => 20 * Math.sin(0.7 * row + 1.3 * column);

/** Six limbs of boxes, as a `.rigstage` file. Each pose, a second after the last, has three angles for every joint. */
export async function danceFile(poses: number): Promise<Buffer> {
  const joints = Array.from({ length: JOINTS }, (_, joint) =>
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
    clips: [createClip('Dance', { duration: poses - 1, channels })],
  });
  const file = await writeProject(project, { ...FIRST_WORKPLACE, mode: 'animate', selection: [1] });
  return Buffer.from(await file.arrayBuffer());
}

export function poseText(columns: number, rows: number): Buffer {
  const line = (row: number): string =>
    Array.from({ length: columns }, (_, column) => degrees(column, row).toFixed(1)).join(' ');
  return Buffer.from(Array.from({ length: rows }, (_, row) => line(row)).join('\n'));
}
