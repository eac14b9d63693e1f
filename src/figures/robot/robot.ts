import { createMaterial, type Material } from '../../rig/material.ts';
import type { Part, Rig } from '../../rig/rig.ts';
import { createClips } from '../motion/clips.ts';
import { meshShapes } from '../shape-mesh.ts';
import { mirror, type Shape, warp } from '../shapes.ts';
import { createSkeleton, type JointName } from '../skeleton.ts';
import { ROBOT_BUILD, robotLights, robotLimbs, robotTrunk } from './shapes.ts';

/** A toy robot of rigid parts, 1.7 tall, with 20 joints and 1,000 triangles. Clips: Idle, Walk, Dance. */
export function createRobot(): Rig {
  const skeleton = createSkeleton(ROBOT_BUILD);
  const paint = createMaterial({ specular: [0.45, 0.45, 0.45], shininess: 48 });
  const glow = createMaterial({ unlit: true });
  const attach = (name: string, shapes: Shape[], material: Material): Part => {
    const joint = skeleton.indexOf[name as JointName];
    const origin = skeleton.origins[joint];
    const local = shapes.map((shape) =>
      warp(shape, ([x, y, z]) => [x - origin[0], y - origin[1], z - origin[2]]),
    );
    return { joint, mesh: meshShapes(local).mesh, material };
  };
  const parts = [
    ...Object.entries(robotTrunk()).map(([name, shapes]) => attach(name, shapes, paint)),
    ...Object.entries(robotLimbs()).flatMap(([name, shapes]) => [
      attach(`Left${name}`, shapes, paint),
      attach(`Right${name}`, shapes.map(mirror), paint),
    ]),
    ...Object.entries(robotLights()).map(([name, shapes]) => attach(name, shapes, glow)),
  ];
  return { name: 'Robot', joints: skeleton.joints, parts, clips: createClips(skeleton) };
}
