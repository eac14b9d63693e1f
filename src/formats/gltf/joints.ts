import type { Joint, Quaternion } from '../../rig/rig.ts';
import { damaged } from '../damage.ts';
import { decompose, type Placement } from './decompose.ts';
import { entryName } from './file/json.ts';
import type { GltfNode } from './file/schema.ts';
import { countTargets } from './meshes/meshes.ts';
import type { Reading } from './reading.ts';

function findParents(nodes: readonly GltfNode[]): number[] {
  const parents = nodes.map(() => -1);
  for (const [parent, { children }] of nodes.entries()) {
    for (const child of children) {
      if (parents[child] >= 0 && parents[child] !== parent) {
        const place = entryName('nodes', child, nodes[child].name);
        throw damaged(`${place} has two parents, nodes[${parents[child]}] and nodes[${parent}]`);
      }
      parents[child] = parent;
    }
  }
  return parents;
}

function readPlacement(node: GltfNode, place: string, { warnings, passthrough }: Reading): Placement {
  if (node.matrix) {
    const { placement, exact } = decompose(node.matrix);
    if (exact) return placement;
    warnings.add(`${place} has a matrix that shears. The shear is left out.`);
    passthrough.leaveOut('the shear of matrices');
    return placement;
  }
  // The schema has checked the lengths.
  return node as unknown as Placement;
}

function normalize([x, y, z, w]: Quaternion): Quaternion | undefined {
  const length = Math.sqrt(x * x + y * y + z * z + w * w);
  return length > 0 ? [x / length, y / length, z / length, w / length] : undefined;
}

/** A joint for every node, in the file's order. */
export function readJoints(reading: Reading, roles?: ReadonlyMap<number, Joint['role']>): Joint[] {
  const { gltf, budget, warnings, passthrough } = reading;
  const parents = findParents(gltf.nodes);
  const targetCounts = gltf.meshes.map(countTargets);
  return gltf.nodes.map((node, i) => {
    const role = roles?.get(i);
    const kept = passthrough.other('nodes', i);
    const place = entryName('nodes', i, node.name);
    const { translation, rotation, scale } = readPlacement(node, place, reading);
    const unit = normalize(rotation);
    if (!unit) warnings.add(`${place} has a rotation that is no quaternion. It is left unturned.`);
    const joint: Joint = {
      name: node.name,
      parent: parents[i],
      translation,
      rotation: unit ?? [0, 0, 0, 1],
      scale,
      ...(role && { role }),
      ...(kept && { gltf: kept }),
    };
    if (node.mesh === undefined || targetCounts[node.mesh] === 0) return joint;

    const length = targetCounts[node.mesh];
    const stated = node.weights?.length ? node.weights : gltf.meshes[node.mesh].weights;
    budget.spend(8 * length, place);
    return { ...joint, weights: Array.from({ length }, (_, target) => stated[target] ?? 0) };
  });
}
