import { mat4 } from 'wgpu-matrix';
import type { Material } from '../../rig/material.ts';
import type { Part } from '../../rig/rig.ts';
import { smoothstep } from '../../rig/sample/hermite.ts';
import { meshShapes } from '../shape-mesh.ts';
import { mirror, type Shape } from '../shapes.ts';
import { jointOn, type LimbJoint, type Skeleton, type TrunkJoint } from '../skeleton.ts';

/** Blends the skin weights over to a joint between two coordinates along an axis. */
export type WeightBlend = readonly [
  joint: TrunkJoint | LimbJoint,
  axis: 'x' | 'y' | 'z',
  from: number,
  to: number,
];

/** Shapes that follow `joint`, and then each of up to three more. A limb's joints are the left ones. */
export interface Piece {
  readonly shapes: readonly Shape[];
  readonly joint: TrunkJoint | LimbJoint;
  readonly blends?: readonly WeightBlend[];
}

/** One skinned mesh of the `single` pieces, and of the `paired` ones on both sides. */
export function skinPieces(
  skeleton: Skeleton,
  single: readonly Piece[],
  paired: readonly Piece[],
  material: Material,
): Part {
  const placed = [
    ...[...single, ...paired].flatMap((piece) =>
      piece.shapes.map((shape) => ({ piece, shape, side: 'Left' as const })),
    ),
    ...paired.flatMap((piece) =>
      piece.shapes.map((shape) => ({ piece, shape: mirror(shape), side: 'Right' as const })),
    ),
  ];
  const { mesh, sources } = meshShapes(placed.map(({ shape }) => shape));
  const joints = new Uint16Array(4 * sources.length);
  const weights = new Float32Array(4 * sources.length);
  sources.forEach((source, vertex) => {
    const { piece, side } = placed[source];
    const { blends = [] } = piece;
    let slot = 4 * vertex;
    let remaining = 1;
    const give = (joint: Piece['joint'], share: number): void => {
      if (share * remaining === 0) return;
      joints[slot] = jointOn(skeleton, side, joint);
      weights[slot++] = share * remaining;
      remaining *= 1 - share;
    };
    for (let i = blends.length - 1; i >= 0; i--) {
      const [joint, axis, from, to] = blends[i];
      const coordinate = mesh.positions[3 * vertex + 'xyz'.indexOf(axis)];
      give(joint, smoothstep(from, to, axis === 'x' ? Math.abs(coordinate) : coordinate));
    }
    give(piece.joint, 1);
  });
  const skin = {
    joints: skeleton.joints.map((_, joint) => joint),
    inverseBinds: new Float32Array(
      skeleton.origins.flatMap(([x, y, z]) => [...mat4.translation([-x, -y, -z])]),
    ),
  };
  return { joint: 0, mesh: { ...mesh, influences: { joints, weights } }, material, skin };
}
