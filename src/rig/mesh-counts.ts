import type { Mesh } from './rig.ts';

export const vertexCount = (mesh: Mesh): number => mesh.positions.length / 3;

/** Three for each triangle, whether or not the mesh has indices. */
export const indexCount = (mesh: Mesh): number => mesh.indices?.length ?? vertexCount(mesh);
