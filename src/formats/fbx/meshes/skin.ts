import { mat4d } from 'wgpu-matrix';
import type { Influences, Skin } from '../../../rig/rig.ts';
import { damaged } from '../../damage.ts';
import { enforceLimit } from '../../limits.ts';
import { arrayOf, type Fields, fieldsOf, textOf } from '../file/record.ts';
import type { Reading } from '../reading.ts';
import type { Node } from '../scene/nodes.ts';
import type { FbxObject } from '../scene/scene.ts';
import type { Space } from '../scene/space.ts';

/** The share of a vertex's weight that may go unmentioned when its four strongest influences are kept. */
const NEGLIGIBLE = 0.01;

/** The vertices that one bone moves. */
export interface Cluster {
  readonly bone: Node;
  readonly fields: Fields;
}

/** From a node's space in the file to that of its joint. */
export function toJointSpace({ origin }: Node, { scale }: Space): Float64Array {
  return mat4d.translate(
    mat4d.scaling(scale),
    origin.map((value) => -value),
  );
}

/** Those of the geometry's skin. None if it has no skin. */
export function readClusters(geometry: FbxObject, name: string, { nodes, warnings }: Reading): Cluster[] {
  const [skin, another] = geometry.parts('Deformer', 'Skin');
  if (!skin) return [];
  if (another) warnings.add(`The mesh "${name}" has several skins. Only the first is used.`);
  if (/^(DualQuaternion|Blend)$/.test(textOf(fieldsOf(skin.record).get('SkinningType')))) {
    warnings.add(`The mesh "${name}" is skinned with dual quaternions. It is blended linearly.`);
  }
  const clusters = skin.parts('Deformer', 'Cluster');
  enforceLimit('joints', clusters.length);
  return clusters.flatMap((cluster) => {
    const bone = nodes.get(cluster.parts('Model')[0]);
    return bone ? { bone, fields: fieldsOf(cluster.record) } : [];
  });
}

/**
 * The four strongest clusters at each control point, summing to 1. A point that is in none stays with the mesh's
 * node, which is numbered after the clusters.
 */
export function readInfluences(
  clusters: readonly Cluster[],
  pointCount: number,
  name: string,
  { scene, warnings }: Reading,
): Influences {
  scene.budget.spend(32 * pointCount, `The mesh "${name}"`);
  const joints = new Uint16Array(4 * pointCount);
  const weights = new Float32Array(4 * pointCount);
  const totals = new Float64Array(pointCount);
  for (const [cluster, { bone, fields }] of clusters.entries()) {
    const points = arrayOf(fields.get('Indexes'), Int32Array);
    const stated = arrayOf(fields.get('Weights'), Float32Array);
    if (points.length !== stated.length) {
      throw damaged(
        `the bone "${bone.object.name}" has ${stated.length} weights for ${points.length} vertices of "${name}"`,
      );
    }
    for (let i = 0; i < points.length; i++) {
      const weight = stated[i];
      const start = 4 * points[i];
      if (!(weight > 0 && weight < Number.POSITIVE_INFINITY && start >= 0 && start < weights.length))
        continue;
      totals[points[i]] += weight;
      if (weight <= weights[start + 3]) continue;
      let slot = start + 3;
      for (; slot > start && weights[slot - 1] < weight; slot--) {
        weights[slot] = weights[slot - 1];
        joints[slot] = joints[slot - 1];
      }
      weights[slot] = weight;
      joints[slot] = cluster;
    }
  }

  let crowded = 0;
  for (let point = 0, at = 0; point < pointCount; point++, at += 4) {
    const kept = weights[at] + weights[at + 1] + weights[at + 2] + weights[at + 3];
    if (kept < (1 - NEGLIGIBLE) * totals[point]) crowded++;
    if (kept > 0) for (let i = at; i < at + 4; i++) weights[i] /= kept;
    else [joints[at], weights[at]] = [clusters.length, 1];
  }
  if (crowded > 0) {
    warnings.add(
      `The mesh "${name}": ${crowded} of ${pointCount} vertices have more than four influences. The largest four are kept.`,
    );
  }
  return { joints, weights };
}

function readMatrix({ bone, fields }: Cluster, field: string): Float64Array | undefined {
  const matrix = fields.get(field)?.array(Float64Array);
  if (!matrix || (matrix.length === 16 && matrix.every(Number.isFinite))) return matrix;
  throw damaged(`the ${field} that binds the bone "${bone.object.name}" is not a matrix`);
}

const areAlike = (matrices: readonly (Float64Array | undefined)[]): boolean =>
  matrices.every((matrix) => matrix && mat4d.equalsApproximately(matrix, matrices[0] as Float64Array));

/** `restWorlds` gives each joint's matrix at rest, which stands in for a bind pose that the file lacks. */
export function readSkin(
  node: Node,
  clusters: readonly Cluster[],
  hasUnweighted: boolean,
  restWorlds: () => readonly Float32Array[],
  { space }: Reading,
): Skin {
  const transforms = clusters.map((cluster) => readMatrix(cluster, 'Transform'));
  const links = clusters.map((cluster) => readMatrix(cluster, 'TransformLink'));
  // `Transform` leads from the mesh to the bone. Autodesk's API gives the mesh's place in the scene under that name,
  // and some programs write that, which shows in its being the same for bones that stand apart.
  const isMeshPlace = links.every(Boolean) && areAlike(transforms) && !areAlike(links);
  const fromMesh = mat4d.inverse(toJointSpace(node, space));

  const joints = clusters.map(({ bone }) => bone.scaledJoint);
  if (hasUnweighted) joints.push(node.scaledJoint);
  const inverseBinds = new Float32Array(16 * joints.length);
  for (const [i, { bone }] of clusters.entries()) {
    const transform = transforms[i];
    const link = links[i];
    let bind: Float64Array;
    if (transform) {
      const toBone = link && isMeshPlace ? mat4d.multiply(mat4d.inverse(link), transform) : transform;
      bind = mat4d.multiply(toJointSpace(bone, space), mat4d.multiply(toBone, fromMesh));
    } else
      bind = mat4d.multiply(mat4d.inverse(restWorlds()[bone.scaledJoint]), restWorlds()[node.scaledJoint]);
    inverseBinds.set(bind, 16 * i);
  }
  if (hasUnweighted) inverseBinds.set(mat4d.identity(), 16 * clusters.length);
  return { joints, inverseBinds };
}
