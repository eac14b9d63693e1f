export { type CrowdMesh, type CrowdMeshOptions, createCrowdMesh } from './create-crowd-mesh.ts';
export type { CrowdIntersection } from './raycast.ts';
export { toAnimationClips, toRig } from './rig/convert.ts';
export type { ThreeSource } from './rig/read-object.ts';
