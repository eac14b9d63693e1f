import { mat4, vec3 } from 'wgpu-matrix';
import { bindsOf } from '../../binds.ts';
import { Box } from '../../bounds/box.ts';
import type { Rig, Skin } from '../../rig.ts';
import type { Motion } from '../motion.ts';

/** A larger model is sampled. That can only lose the very edge of a box. */
const MOST_VERTICES = 100_000;

/** For each joint that carries vertices, the box at rest, in the model's space, of those that follow it most. */
export function jointBoxes(rig: Rig, rest: Motion): Map<number, Box> {
  const boxes = new Map<number, Box>();
  if (rig.parts.length === 0) return boxes;
  const worldOf = (joint: number): Float32Array =>
    mat4.setTranslation(
      mat4.scale(mat4.fromQuat(rest.rotation(joint)), rest.scale(joint)),
      rest.position(joint),
    );
  const total = rig.parts.reduce((sum, { mesh }) => sum + mesh.positions.length / 3, 0);
  const step = Math.ceil(total / MOST_VERTICES);
  const place = vec3.create();
  const placed = new Map<Skin | number, { joint: number; matrix: Float32Array }[]>();
  for (const part of rig.parts) {
    const key = part.skin ?? part.joint;
    const binds =
      placed.get(key) ??
      bindsOf(part).map(({ joint, inverse }) => ({ joint, matrix: mat4.multiply(worldOf(joint), inverse) }));
    placed.set(key, binds);
    const { positions } = part.mesh;
    const influences = part.skin && part.mesh.influences;
    for (let vertex = 0; 3 * vertex < positions.length; vertex += step) {
      let heaviest = 4 * vertex;
      for (let i = heaviest + 1; influences && i < 4 * vertex + 4; i++)
        if (influences.weights[i] > influences.weights[heaviest]) heaviest = i;
      const { joint, matrix } = binds[influences ? influences.joints[heaviest] : 0];
      for (let i = 0; i < 3; i++) place[i] = positions[3 * vertex + i];
      vec3.transformMat4(place, matrix, place);
      const box = boxes.get(joint) ?? new Box();
      if (box.isEmpty) boxes.set(joint, box);
      box.add(place[0], place[1], place[2]);
    }
  }
  return boxes;
}
