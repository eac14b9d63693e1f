import { memoize } from '../rig/memoize.ts';
import type { Mesh } from '../rig/rig.ts';
import { type CoarseMesh, coarsen } from './coarse-mesh.ts';
import type { ProjectPart } from './project.ts';

/** Some or all of a part, with few enough triangles to outline on every frame. */
export interface Shell {
  readonly part: ProjectPart;
  readonly coarse: CoarseMesh;
}

/** Triangles in all the shells together, and in the smallest. */
const BUDGET = 6000;
const LEAST = 32;
/** Versions kept of one mesh: the selection's and the whole figure's, for a few parts that share it. */
const KEPT = 4;

const cornersOf = memoize(
  ({ indices, positions }: Mesh): Uint32Array =>
    indices ?? new Uint32Array(positions.length / 3).map((_, i) => i),
);

/** For each triangle of a skinned mesh, the bind that moves it most. */
const ownersOf = memoize((mesh: Mesh): Uint16Array => {
  const corners = cornersOf(mesh);
  const { joints, weights } = mesh.influences as NonNullable<Mesh['influences']>;
  return new Uint16Array(corners.length / 3).map((_, triangle) => {
    let most = 4 * corners[3 * triangle];
    for (let i = 1; i < 12; i++) {
      const at = 4 * corners[3 * triangle + (i >> 2)] + (i & 3);
      if (weights[at] > weights[most]) most = at;
    }
    return joints[most];
  });
});

/** What is known of a mesh, for the choices of binds that were asked for last. */
const recentOf = memoize(
  (_: Mesh) => new Map<string, { triangles: Uint32Array; coarse: Map<number, CoarseMesh> }>(),
);

function pieceOf({ mesh, skin }: ProjectPart, joints: ReadonlySet<number> | undefined) {
  const chosen = joints && skin?.joints.map((joint) => joints.has(joint));
  const recent = recentOf(mesh);
  const key = chosen?.map(Number).join('') ?? 'all';
  const owners = chosen && ownersOf(mesh);
  const piece = recent.get(key) ?? {
    triangles: owners
      ? cornersOf(mesh).filter((_, at) => chosen[owners[Math.floor(at / 3)]])
      : cornersOf(mesh),
    coarse: new Map<number, CoarseMesh>(),
  };
  recent.delete(key);
  recent.set(key, piece);
  for (const old of [...recent.keys()].slice(0, -KEPT)) recent.delete(old);
  return piece;
}

/** The surfaces that these joints move most, or the whole figure. */
export function shellsOf(parts: readonly ProjectPart[], joints?: ReadonlySet<number>): Shell[] {
  const chosen = parts.filter(
    ({ joint, skin }) => !joints || (skin?.joints ?? [joint]).some((bound) => joints.has(bound)),
  );
  const pieces = chosen.map((part) => pieceOf(part, joints));
  const total = pieces.reduce((sum, { triangles }) => sum + triangles.length, 0);
  return chosen.map((part, n) => {
    const { triangles, coarse } = pieces[n];
    const most = 2 ** Math.round(Math.log2(Math.max((BUDGET * triangles.length) / total || 0, LEAST)));
    if (!coarse.has(most)) coarse.set(most, coarsen(part.mesh, triangles, most));
    return { part, coarse: coarse.get(most) as CoarseMesh };
  });
}
