// VRM is glTF with extensions for avatars: `VRM` in version 0.x, `VRMC_vrm` in 1.0, and `VRMC_vrm_animation` for motion.

import { HUMANOID_ROLES, type HumanoidRole } from '../../rig/retarget/roles.ts';
import type { Warnings } from '../model-file.ts';
import { VRM_EXTENSIONS } from './file/extensions.ts';
import { dig, isObject } from './file/json.ts';
import type { Gltf } from './file/schema.ts';

/** VRM 0.x names a thumb's bones as it does a finger's. */
export const toVrm0Bone = (role: HumanoidRole): string =>
  role.replace('ThumbProximal', 'ThumbIntermediate').replace('ThumbMetacarpal', 'ThumbProximal');

const itemsOf = (json: unknown): unknown[] => (typeof json === 'object' && json ? Object.values(json) : []);

function findBone(extensions: unknown, extension: string, role: HumanoidRole): unknown {
  const bones = dig(extensions, extension, 'humanoid', 'humanBones');
  if (extension !== 'VRM') return dig(bones, role, 'node');
  const name = toVrm0Bone(role);
  return dig(
    itemsOf(bones).find((bone) => dig(bone, 'bone') === name),
    'node',
  );
}

/** The role of each node that the file's humanoid table names. */
function readRoles({ extensions, nodes }: Gltf, warnings: Warnings): Map<number, HumanoidRole> {
  const roles = new Map<number, HumanoidRole>();
  const extension = VRM_EXTENSIONS.find((name) => isObject(dig(extensions, name, 'humanoid')));
  if (!extension) return roles;
  for (const role of HUMANOID_ROLES) {
    const node = findBone(extensions, extension, role) ?? -1;
    if (node === -1) continue;
    if (typeof node === 'number' && nodes[node] && !roles.has(node)) roles.set(node, role);
    else warnings.add(`The humanoid bone ${role} is left out: its node is missing, or is another bone's.`);
  }
  return roles;
}

/** In words, what the file's VRM extensions ask for besides the humanoid table and the licence. */
function listVrmFeatures({ extensions, extensionsUsed }: Gltf): string[] {
  const [modern, old, motion] = VRM_EXTENSIONS.map((name) => dig(extensions, name));
  const isBound = (expression: unknown): boolean =>
    itemsOf(expression).some((field) => Array.isArray(field) && field.length > 0);
  const expressions = [
    ...itemsOf(dig(old, 'blendShapeMaster', 'blendShapeGroups')),
    ...itemsOf(dig(modern, 'expressions')).flatMap(itemsOf),
  ];
  const features = {
    'toon shading':
      extensionsUsed.includes('VRMC_materials_mtoon') ||
      itemsOf(dig(old, 'materialProperties')).some((one) => dig(one, 'shader') === 'VRM/MToon'),
    'spring bones':
      itemsOf(dig(extensions, 'VRMC_springBone', 'springs')).length > 0 ||
      itemsOf(dig(old, 'secondaryAnimation', 'boneGroups')).some(isBound),
    expressions: expressions.some(isBound) || itemsOf(dig(motion, 'expressions')).flatMap(itemsOf).length > 0,
    gaze: dig(motion, 'lookAt', 'node') !== undefined,
  };
  return Object.entries(features).flatMap(([feature, isUsed]) => (isUsed ? feature : []));
}

/** Returns the humanoid role of each node that has one, and warns of what is not played. */
export function readVrm(gltf: Gltf, warnings: Warnings): Map<number, HumanoidRole> {
  const unplayed = listVrmFeatures(gltf);
  if (unplayed.length > 0)
    warnings.add(`These features of VRM are not supported, and have no effect: ${unplayed.join(', ')}.`);
  return readRoles(gltf, warnings);
}
