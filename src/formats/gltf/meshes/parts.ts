import { parentsFirst } from '../../../rig/hierarchy.ts';
import { createMaterial } from '../../../rig/material.ts';
import { memoize } from '../../../rig/memoize.ts';
import type { Joint, Part, Skin } from '../../../rig/rig.ts';
import { damaged } from '../../damage.ts';
import { INSTANCING } from '../file/extensions.ts';
import { entryName } from '../file/json.ts';
import type { Gltf } from '../file/schema.ts';
import { readMaterials } from '../materials/materials.ts';
import type { Reading } from '../reading.ts';
import { nameTargets, OBJECT_BYTES, readMesh } from './meshes.ts';

/** A node of the scene that has a mesh, by their indices in the file. */
interface MeshNode {
  readonly node: number;
  readonly mesh: number;
}

/** The index of the scene that is shown: the default one, else the first. */
export function chooseScene({ scene = 0, scenes }: Gltf): number | undefined {
  return [scene, 0].find((index) => scenes[index]);
}

function listMeshNodes(joints: readonly Joint[], { gltf, warnings, passthrough }: Reading): MeshNode[] {
  const scene = chooseScene(gltf);
  const shown = new Set(scene === undefined ? joints.keys() : gltf.scenes[scene].nodes);
  for (const joint of parentsFirst(joints)) if (shown.has(joints[joint].parent)) shown.add(joint);
  const meshNodes: MeshNode[] = [];
  for (const [node, { mesh }] of gltf.nodes.entries())
    if (mesh !== undefined && shown.has(node)) meshNodes.push({ node, mesh });
  const used = new Set(meshNodes.map(({ mesh }) => mesh));
  passthrough.leaveOutEntries('the other scenes', gltf.scenes, (i) => i !== scene);
  passthrough.leaveOutEntries(
    'the meshes that the default scene does not show',
    gltf.meshes,
    (i) => !used.has(i),
  );
  if (meshNodes.length === 0 && gltf.meshes.length > 0) {
    warnings.add("None of the file's meshes is in its default scene, so there is nothing to see.");
  }
  return meshNodes;
}

function readSkin(index: number, { gltf, accessors }: Reading): Skin {
  const { joints, inverseBindMatrices } = gltf.skins[index];
  const length = 16 * joints.length;
  if (inverseBindMatrices === undefined) {
    const identities = new Float32Array(length).map((_, i) => ((i % 16) % 5 === 0 ? 1 : 0));
    return { joints, inverseBinds: identities };
  }
  const place = `skins[${index}].inverseBindMatrices`;
  const matrices = accessors.floats(inverseBindMatrices, { place, types: ['MAT4'] });
  if (matrices.length < length) {
    throw damaged(`${place} has ${matrices.length / 16} matrices, for ${joints.length} joints`);
  }
  return { joints, inverseBinds: matrices.length === length ? matrices : matrices.slice(0, length) };
}

/** A part for each primitive of each node in the default scene. */
export async function readParts(joints: readonly Joint[], reading: Reading): Promise<Part[]> {
  const { gltf, budget, warnings, passthrough } = reading;
  const meshNodes = listMeshNodes(joints, reading);
  const primitives = [...new Set(meshNodes.map(({ mesh }) => mesh))].flatMap(
    (i) => gltf.meshes[i].primitives,
  );
  const materials = await readMaterials(
    reading.isMotion ? [] : [...new Set(primitives.flatMap(({ material }) => material ?? []))],
    reading,
  );
  const plain = createMaterial();

  const skinOf = memoize((index: number): Skin => {
    const { name } = gltf.skins[index];
    const kept = passthrough.other('skins', index);
    return { ...(name && { name }), ...readSkin(index, reading), ...(kept && { gltf: kept }) };
  });
  const piecesOf = memoize((index: number): Pick<Part, 'mesh' | 'material'>[] => {
    const source = gltf.meshes[index];
    const targetNames = nameTargets(source);
    const kept = passthrough.primitives(index);
    return source.primitives.flatMap((primitive, i) => {
      const place = `${entryName('meshes', index, source.name)}.primitives[${i}]`;
      const material = materials.get(primitive.material ?? -1) ?? plain;
      const mesh = readMesh(primitive, place, material, targetNames, reading);
      if (!mesh) return [];
      return {
        mesh: Object.assign(mesh, source.name && { name: source.name }, kept[i] && { gltf: kept[i] }),
        material,
      };
    });
  });

  const isInstanced = meshNodes.some(({ node }) => gltf.nodes[node].extensions?.[INSTANCING]);
  const instancer = isInstanced ? new (await import('./instances.ts')).Instancer(reading) : undefined;
  return meshNodes.flatMap(({ node, mesh }) => {
    const { name, skin } = gltf.nodes[node];
    const place = entryName('nodes', node, name);
    budget.spend(OBJECT_BYTES * piecesOf(mesh).length, place);
    return (instancer?.repeat(piecesOf(mesh), node) ?? piecesOf(mesh)).map((piece): Part => {
      if (skin === undefined) return { joint: node, ...piece };
      if (piece.mesh.influences) return { joint: node, ...piece, skin: skinOf(skin) };
      warnings.add(`${place} has a skin, but a primitive with no joints and weights, which is kept rigid.`);
      return { joint: node, ...piece };
    });
  });
}
