import { quatd } from 'wgpu-matrix';
import { parentsFirst } from '../../../rig/hierarchy.ts';
import { memoize } from '../../../rig/memoize.ts';
import type { Joint, Part, Rig, Skin } from '../../../rig/rig.ts';
import type { EntryWriter } from './entries.ts';
import type { Draft, GlbBuilder } from './glb-builder.ts';
import { meshWriter } from './meshes.ts';
import { toAffine } from './repair.ts';

export type NodeDraft = Draft & { name?: string; children?: number[] };

/** A joint's rest pose as a node states it, which is without what has its default value. */
export function placementOf({ translation, rotation, scale }: Joint): Draft {
  const length = quatd.length([...rotation]);
  const unless = (usual: number[], values: readonly number[]): readonly number[] | undefined =>
    values.every((value, i) => value === usual[i]) ? undefined : values;
  return {
    translation: unless([0, 0, 0], translation),
    rotation: unless(
      [0, 0, 0, 1],
      rotation.map((value) => value / length),
    ),
    scale: unless([1, 1, 1], scale),
  };
}

function adopt(parent: NodeDraft, child: number): number {
  parent.children ??= [];
  parent.children.push(child);
  return child;
}

/** A node for each joint, in the same order and under the same name. */
export function createNodes({ joints }: Rig, entries: EntryWriter): NodeDraft[] {
  const nodes = joints.map((joint): NodeDraft => {
    const { camera, extras, extensions } = entries.restore(joint.gltf, 'nodes');
    return { name: joint.name || undefined, ...placementOf(joint), camera, extras, extensions };
  });
  for (const [i, { parent }] of joints.entries()) if (parent >= 0) adopt(nodes[parent], i);
  return nodes;
}

/** Adds a node that goes wherever `node` goes, and returns its index. */
function addFollower(nodes: NodeDraft[], node: number, role: string): number {
  return adopt(nodes[node], nodes.push({ name: `${nodes[node].name ?? ''} ${role}`.trim() }) - 1);
}

function writeSkin(skin: Skin, nodes: NodeDraft[], glb: GlbBuilder, entries: EntryWriter): number {
  const bound = new Set<number>();
  // A glTF skin may list a node only once.
  for (const joint of skin.joints) bound.add(bound.has(joint) ? addFollower(nodes, joint, 'bind') : joint);
  return glb.add('skins', {
    ...entries.restore(skin.gltf, 'skins'),
    name: skin.name,
    joints: [...bound],
    inverseBindMatrices: glb.accessor(skin.inverseBinds, { name: 'binds', type: 'MAT4', repair: toAffine }),
  });
}

function listSkins(parts: readonly Part[]): Skin[] {
  return [...new Set(parts.flatMap(({ skin }) => skin ?? []))];
}

/** Parts can share a node if they have the same joint, skin and mesh name, and all or none have morph targets. */
function groupParts(parts: readonly Part[]): Part[][] {
  const skins = new Map(parts.map(({ skin }, i) => [skin, i]));
  const groups = new Map<string, Part[]>();
  for (const part of parts) {
    const { joint, mesh, skin } = part;
    if ((mesh.indices ?? mesh.positions).length === 0) continue;
    const key = `${joint} ${skins.get(skin)} ${mesh.targets?.length ?? 0} ${mesh.name}`;
    if (!groups.get(key)?.push(part)) groups.set(key, [part]);
  }
  return [...groups.values()];
}

/** Returns, for each joint, the nodes that take its morph weights. */
export function attachParts(rig: Rig, nodes: NodeDraft[], glb: GlbBuilder, entries: EntryWriter): number[][] {
  const meshOf = meshWriter(glb, entries);
  const skinOf = memoize((skin: Skin) => writeSkin(skin, nodes, glb, entries));
  const morphed = nodes.map((): number[] => []);
  const bound = new Set(listSkins(rig.parts).flatMap(({ joints }) => joints));
  const groups = groupParts(rig.parts);
  const lastGroups = new Map(groups.map(([{ joint }], last) => [joint, last]));
  for (const [i, group] of groups.entries()) {
    const [{ joint, mesh, skin }] = group;
    const weights = mesh.targets?.length ? rig.joints[joint].weights : undefined;
    // three.js does not morph a skin's joint, and hands the weights of several primitives on to the node's children.
    const hasCompany = lastGroups.get(joint) !== i || nodes[joint].children !== undefined;
    const morphsAlone = weights && (bound.has(joint) || (group.length > 1 && hasCompany));
    const node = nodes[joint].mesh !== undefined || morphsAlone ? addFollower(nodes, joint, 'mesh') : joint;
    Object.assign(nodes[node], { mesh: meshOf(group, weights), skin: skin && skinOf(skin), weights });
    if (weights) morphed[joint].push(node);
  }
  return morphed;
}

function hasSkinAcrossRoots({ joints, parts }: Rig): boolean {
  const roots: number[] = [];
  for (const joint of parentsFirst(joints)) roots[joint] = roots[joints[joint].parent] ?? joint;
  return listSkins(parts).some((skin) => skin.joints.some((joint) => roots[joint] !== roots[skin.joints[0]]));
}

/**
 * The nodes of the scene. The joints of a glTF skin must have one root, so a common root is added where one is needed.
 */
export function gatherRoots(rig: Rig, nodes: NodeDraft[]): number[] {
  const roots = rig.joints.flatMap(({ parent }, i) => (parent < 0 ? i : []));
  return hasSkinAcrossRoots(rig) ? [nodes.push({ name: 'Skeletons', children: roots }) - 1] : roots;
}
