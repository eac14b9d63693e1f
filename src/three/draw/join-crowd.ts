import type { Box3, Mesh, Object3D, Vector3 } from 'three';

/** What three.js reads from each mesh, and a crowd has once. */
const SHARED = ['castShadow', 'receiveShadow', 'renderOrder', 'layers'] as const;

/**
 * Makes a mesh that draws some of a crowd's members a child of that crowd. To code that traverses a scene, it answers
 * for the whole crowd, whose members are within `bounds`.
 */
export function joinCrowd(mesh: Mesh, crowd: Object3D, bounds: () => Box3): void {
  for (const name of SHARED)
    Object.defineProperty(mesh, name, {
      get: () => crowd[name],
      set: (value) => Reflect.set(crowd, name, value),
    });
  // A `Box3` reads the first, or the vertices if it is to be precise.
  Object.defineProperty(mesh, 'boundingBox', { get: bounds });
  mesh.getVertexPosition = (index: number, target: Vector3): Vector3 => {
    const box = bounds();
    // The corners come in opposite pairs, so that a mesh of few vertices still spans the box.
    const corner = index & 1 ? ~(index >> 1) : index >> 1;
    const end = (axis: number): Vector3 => (corner & (1 << axis) ? box.max : box.min);
    return box.isEmpty() ? box.getCenter(target) : target.set(end(0).x, end(1).y, end(2).z);
  };
  mesh.raycast = (): void => {};
  mesh.frustumCulled = mesh.matrixAutoUpdate = mesh.matrixWorldAutoUpdate = false;
  mesh.matrixWorld = crowd.matrixWorld;
  crowd.add(mesh);
}
