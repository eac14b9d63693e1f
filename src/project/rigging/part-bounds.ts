import { mat4n as mat4 } from 'wgpu-matrix';
import { bindsOf } from '../../rig/binds.ts';
import { Box, longestSide, sizeOf } from '../../rig/bounds/box.ts';
import { memoize } from '../../rig/memoize.ts';
import type { Bounds, Mesh } from '../../rig/rig.ts';
import type { Project, ProjectPart } from '../project.ts';
import { restWorlds } from './rest-pose.ts';

export const meshBounds = memoize(({ positions }: Mesh): Bounds => {
  const box = new Box();
  for (let at = 0; at < positions.length; at += 3)
    box.add(positions[at], positions[at + 1], positions[at + 2]);
  return box.toBounds();
});

const placing = ({ offset, stretch }: ProjectPart): number[] =>
  mat4.scale(mat4.translation([...offset]), [...stretch]);

/** A box around rigid parts of one joint, in its space. */
export const boundsInJoint = (parts: readonly ProjectPart[]): Bounds =>
  parts.reduce((box, part) => box.addTransformed(meshBounds(part.mesh), placing(part)), new Box());

/** From the space of a part's mesh to the model's, at rest. A skin goes by its first joint. */
export function partMatrix({ joints }: Pick<Project, 'joints'>, part: ProjectPart): number[] {
  const [{ joint, inverse }] = bindsOf(part);
  const local = part.skin ? [...inverse] : placing(part);
  return mat4.multiply(restWorlds(joints)[joint], local);
}

/** A box around the figure at rest, or around its pivots if it has no parts. */
export function restBounds(project: Project): Bounds {
  const box = new Box();
  for (const part of project.parts) box.addTransformed(meshBounds(part.mesh), partMatrix(project, part));
  for (const world of box.isEmpty ? restWorlds(project.joints) : []) box.add(world[12], world[13], world[14]);
  return box.toBounds();
}

/** The figure's longest side at rest; 1 if it has none. */
export const figureSize = (project: Project): number => Math.max(...sizeOf(restBounds(project))) || 1;

/** A flat box counts as a thin one, so that cut-outs can be compared too. */
export const volumeOf = (box: Bounds): number =>
  sizeOf(box).reduce((volume, side) => volume * Math.max(side, longestSide(box) / 100), 1);
