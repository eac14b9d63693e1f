import { createMaterial } from '../rig/material.ts';
import { createJoint } from '../rig/rig.ts';
import type { Rgb } from '../view/color.ts';
import { AXES } from './keys/channels.ts';
import { createClip, createPart, createProject, type Project, type ProjectPart } from './project.ts';

const COLUMNS = 20;
const TORSO = 4;

/** Flat and unlit, from one corner to the other in its joint's space. */
function rectangle(joint: number, color: Rgb, [left, right]: number[], half: number): ProjectPart {
  const mesh = {
    positions: Float32Array.of(left, -half, 0, right, -half, 0, right, half, 0, left, half, 0),
    indices: Uint32Array.of(0, 1, 2, 0, 2, 3),
    uvs: [Float32Array.of(0, 1, 1, 1, 1, 0, 0, 0)],
  };
  return createPart({ joint, mesh, material: createMaterial({ color, unlit: true, twoSided: true }) });
}

/** The figure that a graphics course starts from: a torso with two arms of two joints each, in the square -1..1. */
export function createCourseProject(): Project {
  // Each piece lies a hair in front of its parent, as if it were painted after it.
  const arm = (name: string, side: number, first: number) => [
    createJoint(`${name} upper arm`, TORSO, { translation: [0.3 * side, 0.4, 0.001] }),
    createJoint(`${name} forearm`, first, { translation: [0.4 * side, 0, 0.001] }),
  ];
  const turns = (joint: number) => (joint <= TORSO ? [{ joint, axis: AXES.z, sign: 1 as const }] : []);
  return createProject({
    name: 'Arms',
    joints: [...arm('Left', 1, 0), ...arm('Right', -1, 2), createJoint('Torso', -1)],
    parts: [
      rectangle(TORSO, [1, 1, 1], [-0.3, 0.3], 0.5),
      rectangle(0, [1, 0, 0], [0, 0.4], 0.1),
      rectangle(1, [0, 1, 0], [0, 0.3], 0.1),
      rectangle(2, [1, 0, 0], [-0.4, 0], 0.1),
      rectangle(3, [0, 1, 0], [-0.3, 0], 0.1),
    ],
    clips: [createClip('Dance', { duration: 0, ease: 'linear' })],
    backdrop: { color: [0, 0, 0], floor: false, shadows: false },
    columnMaps: [
      {
        name: 'Course',
        columns: Array.from({ length: COLUMNS }, (_, joint) => turns(joint)),
        secondsPerRow: 1,
      },
    ],
  });
}
