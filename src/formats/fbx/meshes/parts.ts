import { mat4d } from 'wgpu-matrix';
import { memoize } from '../../../rig/memoize.ts';
import { nameJoints } from '../../../rig/names.ts';
import type { Joint, Part } from '../../../rig/rig.ts';
import { samplePose, worldMatrices } from '../../../rig/sample/sample-pose.ts';
import { enforceLimit } from '../../limits.ts';
import type { Progress } from '../../progress.ts';
import { type MaterialReader, PLAIN } from '../materials/materials.ts';
import type { Reading } from '../reading.ts';
import { fromEuler } from '../scene/euler.ts';
import type { Node } from '../scene/nodes.ts';
import type { FbxObject } from '../scene/scene.ts';
import { buildMeshes, type SlotMesh } from './build-meshes.ts';
import { readGeometry } from './geometry.ts';
import { type Cluster, readClusters, readInfluences, readSkin, toJointSpace } from './skin.ts';

/** What Unreal calls the shapes that it collides with and does not draw. */
const COLLISION_NAME = /^U(CX|BX|SP|CP)_/;

/** A geometry, ready for any node that places it in the same way. */
interface Built {
  readonly meshes: readonly SlotMesh[];
  readonly uvNames: readonly string[];
  readonly clusters: readonly Cluster[];
  readonly hasUnweighted: boolean;
}

export const geometryOf = ({ object }: Node): FbxObject | undefined => object.parts('Geometry', 'Mesh')[0];

function isSwitchedOff({ properties, inputs }: FbxObject): boolean {
  const isKeyed = inputs.some(
    ({ source, property }) => property === 'Visibility' && source.inputs.length > 0,
  );
  return properties.number('Visibility', 1) === 0 && !isKeyed;
}

/** The nodes whose meshes their program shows, or all of them if it shows none. */
function findShown(joints: readonly Joint[], { nodes, warnings }: Reading): Node[] {
  const hidden = new Set<Node | undefined>();
  const finest = memoize(({ object }: Node) => object.parts('Model')[0]);
  for (const node of nodes.values()) {
    const { object, parent } = node;
    const isCoarser = parent?.object.type === 'LodGroup' && finest(parent) !== object;
    const inherits = hidden.has(parent) && object.properties.number('Visibility Inheritance', 1) !== 0;
    if (isCoarser || inherits || isSwitchedOff(object) || COLLISION_NAME.test(object.name)) hidden.add(node);
  }
  const warn = (leftOut: readonly Node[], reason: string): void => {
    const names = nameJoints(
      joints,
      leftOut.map(({ joint }) => joint),
    );
    if (names) warnings.add(`Left out, as ${reason}: ${names}.`);
  };
  const isSurface = ({ kind, type }: FbxObject): boolean =>
    kind === 'Geometry' && /Surface|^Nurbs?$|Patch/.test(type);
  warn(
    [...nodes.values()].filter(
      (node) => !hidden.has(node) && node.object.inputs.some(({ source }) => isSurface(source)),
    ),
    'NURBS or patches, which must be exported as polygons',
  );

  const meshed = [...nodes.values()].filter(geometryOf);
  if (meshed.every((node) => hidden.has(node))) return meshed;
  warn(
    meshed.filter((node) => hidden.has(node)),
    'hidden meshes, collision shapes or coarser levels of detail',
  );
  return meshed.filter((node) => !hidden.has(node));
}

/** The geometric transform moves a node's mesh and not its children, so it is applied to the vertices. */
function placeGeometry(node: Node, { space }: Reading): Float64Array {
  const { properties } = node.object;
  const matrix = mat4d.translate(toJointSpace(node, space), [...properties.vector('GeometricTranslation')]);
  mat4d.multiply(matrix, mat4d.fromQuat(fromEuler(properties.vector('GeometricRotation'))), matrix);
  return mat4d.scale(matrix, [...properties.vector('GeometricScaling', 1)], matrix);
}

function build(node: Node, matrix: Float64Array, slotCount: number, reading: Reading): Built {
  const { name } = node.object;
  const object = geometryOf(node) as FbxObject;
  const geometry = readGeometry(object, name);
  const clusters = readClusters(object, name, reading);
  const pointCount = Math.floor(geometry.points.length / 3);
  const influences = clusters.length > 0 ? readInfluences(clusters, pointCount, name, reading) : undefined;
  const shapes = reading.blendsOf(node).flatMap((channel) => channel.shapes);
  return {
    meshes: buildMeshes({ name, geometry, matrix, slotCount, influences, shapes }, reading),
    uvNames: geometry.uvs.map((layer) => layer.name),
    clusters,
    hasUnweighted: Boolean(influences?.joints.includes(clusters.length)),
  };
}

/** A part for each material of each node that shows a mesh. */
export async function readParts(
  joints: readonly Joint[],
  materials: MaterialReader | undefined,
  reading: Reading,
  progress: Progress,
): Promise<Part[]> {
  const shown = findShown(joints, reading);
  const builtFrom = memoize((_: FbxObject | undefined) => new Map<string, Built>());
  const worldsOf = memoize((joints: readonly Joint[]) => {
    const rig = { name: '', joints, parts: [], clips: [] };
    return worldMatrices(rig, samplePose(rig));
  });
  const parts: (() => Promise<Part>)[] = [];
  let [vertices, triangles] = [0, 0];

  for (const [i, node] of shown.entries()) {
    await progress.pause(i / shown.length);
    const slots = node.object.parts('Material');
    const matrix = placeGeometry(node, reading);
    const [known, key] = [builtFrom(geometryOf(node)), `${slots.length} ${matrix}`];
    const built = known.get(key) ?? build(node, matrix, slots.length, reading);
    known.set(key, built);
    const { meshes, uvNames, clusters, hasUnweighted } = built;
    reading.scene.budget.spend(256 * (meshes.length + clusters.length), `The mesh "${node.object.name}"`);
    const skin =
      clusters.length > 0 && readSkin(node, clusters, hasUnweighted, () => worldsOf(joints), reading);
    for (const { slot, mesh } of meshes) {
      vertices += mesh.positions.length / 3;
      triangles += (mesh.indices?.length ?? 0) / 3;
      enforceLimit('vertices', vertices, 'at least');
      enforceLimit('triangles', triangles, 'at least');
      enforceLimit('parts', parts.length + 1, 'at least');
      parts.push(async () => ({
        joint: node.scaledJoint,
        mesh,
        material: (await materials?.read(slots[slot], uvNames)) ?? PLAIN,
        ...(skin && { skin }),
      }));
    }
  }
  // No picture is fetched for a file that is refused, and then all are fetched at once.
  return Promise.all(parts.map((finish) => finish()));
}
