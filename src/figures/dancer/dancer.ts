import { createMaterial } from '../../rig/material.ts';
import type { Rig } from '../../rig/rig.ts';
import { createClips } from '../motion/clips.ts';
import { createSkeleton } from '../skeleton.ts';
import { DANCER_BUILD, dancerLimbs, dancerTrunk } from './body.ts';
import { dancerHead } from './head.ts';
import { skinPieces } from './skinning.ts';

/** A person in one skinned mesh, 1.7 tall, with 20 joints and under 5,000 triangles. Clips: Idle, Walk, Dance. */
export function createDancer(): Rig {
  const skeleton = createSkeleton(DANCER_BUILD);
  const satin = createMaterial({ specular: [0.2, 0.2, 0.2], shininess: 20 });
  const body = skinPieces(skeleton, [...dancerTrunk(), ...dancerHead()], dancerLimbs(), satin);
  return { name: 'Dancer', joints: skeleton.joints, parts: [body], clips: createClips(skeleton) };
}
