import { memoize } from '../../rig/memoize.ts';
import type { Mesh, Skin } from '../../rig/rig.ts';
import { inSlices, type Pause, timeSlicer } from '../../rig/threads/time-slice.ts';
import type { ProjectPart } from '../project.ts';
import { type CoarseMesh, coarsen } from './coarse-mesh.ts';

/** Some or all of a part, with few enough triangles to outline on every frame. */
export interface OutlineMesh {
  readonly part: ProjectPart;
  readonly coarse: CoarseMesh;
}

/** Triangles in all the outline meshes together, and in the smallest. */
const BUDGET = 6000;
const LEAST = 32;
/** Versions kept of one mesh: the selection's and the whole figure's, for a few parts that share it. */
const KEPT = 4;

const cornersOf = memoize(
  ({ indices, positions }: Mesh): Uint32Array =>
    indices ?? new Uint32Array(positions.length / 3).map((_, i) => i),
);

/** The triangles of a skinned mesh that the chosen binds move more than any other does. */
async function ownedBy(mesh: Mesh, chosen: readonly boolean[], pause: Pause): Promise<Uint32Array> {
  const corners = cornersOf(mesh);
  const { joints, weights } = mesh.influences as NonNullable<Mesh['influences']>;
  const owned = new Uint32Array(corners.length);
  let length = 0;
  const collect = (first: number, end: number): void => {
    for (let at = 3 * first; at < 3 * end; at += 3) {
      let most = 4 * corners[at];
      for (let i = 1; i < 12; i++) {
        const influence = 4 * corners[at + (i >> 2)] + (i & 3);
        if (weights[influence] > weights[most]) most = influence;
      }
      for (let i = 0; chosen[joints[most]] && i < 3; i++) owned[length++] = corners[at + i];
    }
  };
  await inSlices(corners.length / 3, collect, pause);
  return owned.slice(0, length);
}

/** Some triangles of a mesh, and their coarse forms by the count of vertices asked for. */
interface Piece {
  readonly triangles: Promise<Uint32Array> | Uint32Array;
  readonly coarse: Map<number, Promise<CoarseMesh>>;
}

/** What is known of a mesh, for the choices of binds that were asked for last. */
const recentOf = memoize((_: Mesh) => new Map<string, Piece>());

function pieceOf({ mesh, skin }: ProjectPart, joints: ReadonlySet<number> | undefined, pause: Pause): Piece {
  const chosen = joints && skin?.joints.map((joint) => joints.has(joint));
  const recent = recentOf(mesh);
  const key = chosen?.map(Number).join('') ?? 'all';
  const piece = recent.get(key) ?? {
    triangles: chosen ? ownedBy(mesh, chosen, pause) : cornersOf(mesh),
    coarse: new Map(),
  };
  recent.delete(key);
  recent.set(key, piece);
  for (const old of [...recent.keys()].slice(0, -KEPT)) recent.delete(old);
  return piece;
}

/** Parts that lie exactly on an earlier one add nothing to an outline. */
function withoutDuplicates(parts: readonly ProjectPart[]): ProjectPart[] {
  const placements = memoize((_: Mesh) => memoize((_: Skin | undefined) => new Set<string>()));
  return parts.filter(({ mesh, skin, joint, offset, stretch }) => {
    const [seen, placement] = [placements(mesh)(skin), `${joint} ${offset} ${stretch}`];
    return !seen.has(placement) && seen.add(placement);
  });
}

/**
 * The surfaces that these joints move most, or the whole figure. Other tasks can run while a large one is worked out.
 */
export async function outlineMeshesOf(
  parts: readonly ProjectPart[],
  joints?: ReadonlySet<number>,
): Promise<OutlineMesh[]> {
  const chosen = parts.filter(
    ({ joint, skin }) => !joints || (skin?.joints ?? [joint]).some((bound) => joints.has(bound)),
  );
  const pause = timeSlicer();
  const pieces = [];
  for (const part of withoutDuplicates(chosen)) {
    const { triangles, coarse } = pieceOf(part, joints, pause);
    pieces.push({ part, triangles: await triangles, coarse });
  }
  const total = pieces.reduce((sum, { triangles }) => sum + triangles.length, 0);
  const outlineMeshes: OutlineMesh[] = [];
  for (const { part, triangles, coarse } of pieces) {
    const most = 2 ** Math.round(Math.log2(Math.max((BUDGET * triangles.length) / total || 0, LEAST)));
    const making = coarse.get(most) ?? coarsen(part.mesh, triangles, most, pause);
    coarse.set(most, making);
    outlineMeshes.push({ part, coarse: await making });
  }
  return outlineMeshes;
}
