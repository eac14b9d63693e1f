import { mat4 } from 'wgpu-matrix';
import { bindsOf } from '../../../binds.ts';
import { Box } from '../../../bounds/box.ts';
import { memoize } from '../../../memoize.ts';
import type { Part, Rig, Skin } from '../../../rig.ts';
import type { Motion } from '../../kinematics/motion.ts';

/** A larger model is sampled. That can only lose the very edge of a box. */
const MOST_VERTICES = 100_000;

/** Where a bind puts its vertices at rest, and the box of its joint. */
interface Placed {
  readonly matrix: Float32Array;
  readonly box: Box;
}

/** Adds every `step`th vertex to the box of the bind that it follows most. */
function addVertices({ skin, mesh }: Part, step: number, binds: readonly Placed[]): void {
  const { positions } = mesh;
  const influences = skin && mesh.influences;
  for (let vertex = 0; 3 * vertex < positions.length; vertex += step) {
    let bind = 0;
    if (influences) {
      const { weights, joints } = influences;
      let heaviest = 4 * vertex;
      for (let i = heaviest + 1; i < 4 * vertex + 4; i++) if (weights[i] > weights[heaviest]) heaviest = i;
      bind = joints[heaviest];
    }
    const { matrix, box } = binds[bind];
    const x = positions[3 * vertex];
    const y = positions[3 * vertex + 1];
    const z = positions[3 * vertex + 2];
    box.add(
      matrix[0] * x + matrix[4] * y + matrix[8] * z + matrix[12],
      matrix[1] * x + matrix[5] * y + matrix[9] * z + matrix[13],
      matrix[2] * x + matrix[6] * y + matrix[10] * z + matrix[14],
    );
  }
}

/** For each joint that carries vertices, the box at rest, in the model's space, of those that follow it most. */
export function jointBoxes({ parts }: Rig, rest: Motion): Map<number, Box> {
  const boxes = new Map<number, Box>();
  const worldOf = memoize((joint: number) => {
    const world = mat4.fromQuat(rest.rotation(joint));
    return mat4.setTranslation(mat4.scale(world, rest.scale(joint), world), rest.position(joint), world);
  });
  const total = parts.reduce((sum, { mesh }) => sum + mesh.positions.length / 3, 0);
  const placed = new Map<Skin | number, Placed[]>();
  for (const part of parts) {
    const key = part.skin ?? part.joint;
    const binds =
      placed.get(key) ??
      bindsOf(part).map(({ joint, inverse }) => {
        const box = boxes.get(joint) ?? new Box();
        boxes.set(joint, box);
        return { matrix: mat4.multiply(worldOf(joint), inverse), box };
      });
    placed.set(key, binds);
    addVertices(part, Math.ceil(total / MOST_VERTICES), binds);
  }
  return new Map([...boxes].filter(([, box]) => !box.isEmpty));
}
