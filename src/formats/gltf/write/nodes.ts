import type { Document, Skin as GltfSkin, Node } from '@gltf-transform/core';
import { quatd } from 'wgpu-matrix';
import { parentsFirst } from '../../../rig/hierarchy.ts';
import { memoize } from '../../../rig/memoize.ts';
import type { Part, Rig, Skin } from '../../../rig/rig.ts';
import { meshWriter } from './meshes.ts';
import { toAffine } from './repair.ts';
import type { Writing } from './writing.ts';

/** A node for each joint, in the same order and under the same name. */
export function createNodes({ joints }: Rig, document: Document): Node[] {
  const nodes = joints.map(({ name, translation, rotation, scale }) => {
    const length = quatd.length([...rotation]);
    const [x, y, z, w] = rotation.map((value) => value / length);
    return document
      .createNode(name)
      .setTranslation([...translation])
      .setRotation([x, y, z, w])
      .setScale([...scale]);
  });
  for (const [i, { parent }] of joints.entries()) if (parent >= 0) nodes[parent].addChild(nodes[i]);
  return nodes;
}

/** A node that goes wherever `node` goes. */
function addFollower(node: Node, role: string, document: Document): Node {
  const follower = document.createNode(`${node.getName()} ${role}`.trim());
  node.addChild(follower);
  return follower;
}

function writeSkin({ joints, inverseBinds }: Skin, nodes: readonly Node[], writing: Writing): GltfSkin {
  const skin = writing.document.createSkin();
  const bound = new Set<number>();
  for (const joint of joints) {
    // A glTF skin may list a node only once.
    skin.addJoint(bound.has(joint) ? addFollower(nodes[joint], 'bind', writing.document) : nodes[joint]);
    bound.add(joint);
  }
  return skin.setInverseBindMatrices(writing.accessor(inverseBinds, 'binds', 'MAT4', toAffine));
}

function listSkins(parts: readonly Part[]): Skin[] {
  return [...new Set(parts.flatMap(({ skin }) => skin ?? []))];
}

/** Parts can share a node if they have the same joint and skin, and all or none have morph targets. */
function groupParts(parts: readonly Part[]): Part[][] {
  const skins = new Map(parts.map(({ skin }, i) => [skin, i]));
  const groups = new Map<string, Part[]>();
  for (const part of parts) {
    const { joint, mesh, skin } = part;
    if ((mesh.indices ?? mesh.positions).length === 0) continue;
    const key = `${joint} ${skins.get(skin)} ${mesh.targets?.length ?? 0}`;
    if (!groups.get(key)?.push(part)) groups.set(key, [part]);
  }
  return [...groups.values()];
}

/** Gives, for each joint, the nodes that take its morph weights. */
export function attachParts(rig: Rig, nodes: readonly Node[], writing: Writing): Node[][] {
  const meshOf = meshWriter(writing);
  const skinOf = memoize((skin: Skin) => writeSkin(skin, nodes, writing));
  const morphed = nodes.map((): Node[] => []);
  const bound = new Set(listSkins(rig.parts).flatMap(({ joints }) => joints));
  const groups = groupParts(rig.parts);
  const lastGroups = new Map(groups.map(([{ joint }], last) => [joint, last]));
  for (const [i, group] of groups.entries()) {
    const [{ joint, mesh, skin }] = group;
    // three.js does not morph a skin's joint, and hands the weights of several primitives on to the node's children.
    const hasCompany = lastGroups.get(joint) !== i || nodes[joint].listChildren().length > 0;
    const morphsAlone = mesh.targets?.length && (bound.has(joint) || (group.length > 1 && hasCompany));
    const node =
      nodes[joint].getMesh() || morphsAlone
        ? addFollower(nodes[joint], 'mesh', writing.document)
        : nodes[joint];
    node.setMesh(meshOf(group));
    if (skin) node.setSkin(skinOf(skin));
    if (mesh.targets?.length) morphed[joint].push(node.setWeights([...(rig.joints[joint].weights ?? [])]));
  }
  return morphed;
}

function hasSkinAcrossRoots({ joints, parts }: Rig): boolean {
  const roots: number[] = [];
  for (const joint of parentsFirst(joints)) roots[joint] = roots[joints[joint].parent] ?? joint;
  return listSkins(parts).some((skin) => skin.joints.some((joint) => roots[joint] !== roots[skin.joints[0]]));
}

/** The joints of a glTF skin must have one root, so one is added above all if that takes it. */
export function placeInScene(rig: Rig, document: Document): void {
  const roots = document
    .getRoot()
    .listNodes()
    .filter((_, i) => rig.joints[i]?.parent === -1);
  if (roots.length === 0) return;
  const scene = document.createScene(rig.name);
  document.getRoot().setDefaultScene(scene);
  const top = hasSkinAcrossRoots(rig) ? document.createNode('Skeletons') : scene;
  if (top.propertyType === 'Node') scene.addChild(top);
  for (const root of roots) top.addChild(root);
}
