import { RigstageError } from '../error.ts';
import { parentsFirst } from '../hierarchy.ts';
import { HUMANOID_ROLES } from '../retarget/roles.ts';
import type { Joint, Part, Rig, Skin } from '../rig.ts';
import type { SourceFile } from '../sources.ts';
import { ArrayChecker } from './check-arrays.ts';
import { checkClip } from './check-clip.ts';
import { checkExtent } from './check-extent.ts';
import { checkGltfData, checkMaterial, checkNameAndGltf, TEXTURE_SLOTS } from './check-material.ts';
import { checkMesh } from './check-mesh.ts';
import {
  checkArray,
  checkChoice,
  checkDirection,
  checkIndex,
  checkLength,
  checkNumbers,
  checkObject,
  checkString,
  refuse,
} from './check-value.ts';

export const RIG_LIMITS = { joints: 16_384, clips: 4_095 } as const;

/** Throws `'too-large'` if a rig cannot have so many of the things. */
export function checkLimit(things: keyof typeof RIG_LIMITS, count: number): void {
  const limit = RIG_LIMITS[things];
  if (count <= limit) return;
  const [found, most] = [count, limit].map((number) => number.toLocaleString('en'));
  throw new RigstageError(
    'too-large',
    `it has ${found} ${things}, and a model may have ${most}. Remove some, or split the model.`,
  );
}

/** Gives the joints' indices, parents first. */
function checkJoints(joints: readonly Joint[]): number[] {
  for (const [i, joint] of joints.entries()) {
    const place = `joints[${i}]`;
    checkObject(joint, place);
    checkString(joint.name, `${place}.name`);
    if (joint.parent !== -1) checkIndex(joint.parent, `${place}.parent`, joints.length, 'joints, or -1');
    checkNumbers(joint.translation, `${place}.translation`, 3);
    checkDirection(joint.rotation, `${place}.rotation`, 4);
    checkNumbers(joint.scale, `${place}.scale`, 3);
    checkNameAndGltf(joint, place);
    if (joint.role !== undefined && !HUMANOID_ROLES.includes(joint.role))
      refuse(`${place}.role`, 'a bone of VRM 1.0, such as "leftUpperArm"', joint.role);
    if (joint.weights === undefined) continue;
    checkArray(joint.weights, `${place}.weights`);
    checkNumbers(joint.weights, `${place}.weights`, joint.weights.length);
  }

  const order = parentsFirst(joints);
  if (order.length === joints.length) return order;
  const rooted = new Set(order);
  let stray = joints.findIndex((_, i) => !rooted.has(i));
  // A stray joint may only hang from the cycle; climbing this far is sure to end inside it.
  for (let step = 0; step < joints.length; step++) stray = joints[stray].parent;
  throw new RigstageError(
    'invalid-rig',
    `joints[${stray}] ("${joints[stray].name}") is its own ancestor. Break the cycle: parents must lead to a root.`,
  );
}

function checkSkin(skin: Skin, place: string, jointCount: number, arrays: ArrayChecker): void {
  checkObject(skin, place);
  checkNameAndGltf(skin, place);
  checkArray(skin.joints, `${place}.joints`);
  for (const [i, joint] of skin.joints.entries())
    checkIndex(joint, `${place}.joints[${i}]`, jointCount, 'joints');
  arrays.floats(skin.inverseBinds, `${place}.inverseBinds`);
  checkLength(skin.inverseBinds, `${place}.inverseBinds`, 16 * skin.joints.length, '16 a joint');
}

function checkPart(part: Part, place: string, joints: readonly Joint[], arrays: ArrayChecker): void {
  checkObject(part, place);
  const { joint, mesh, material, skin } = part;
  checkIndex(joint, `${place}.joint`, joints.length, 'joints');
  arrays.once('mesh', mesh, () => checkMesh(mesh, `${place}.mesh`, arrays));
  arrays.once('material', material, () => checkMaterial(material, `${place}.material`));

  for (const slot of TEXTURE_SLOTS) {
    const texture = material[slot];
    if (!texture) continue;
    checkIndex(texture.uvSet, `${place}.material.${slot}.uvSet`, mesh.uvs?.length ?? 0, "the mesh's uvs");
  }
  if (mesh.targets?.length) {
    const reason = `one for each morph target of ${place}`;
    checkLength(joints[joint].weights ?? [], `joints[${joint}].weights`, mesh.targets.length, reason);
  }
  if (skin === undefined) return;
  arrays.once(`skin of ${joints.length}`, skin, () =>
    checkSkin(skin, `${place}.skin`, joints.length, arrays),
  );
  if (!mesh.influences) refuse(`${place}.mesh.influences`, 'given for a part with a skin', undefined);
  const { joints: influencing } = mesh.influences;
  arrays.indices(influencing, `${place}.mesh.influences.joints`, skin.joints.length, "the skin's joints");
}

function checkSource(source: SourceFile, place: string): void {
  checkGltfData(source, place);
  checkString(source.name, `${place}.name`);
  checkArray(source.leftOut, `${place}.leftOut`);
  for (const [i, words] of source.leftOut.entries()) checkString(words, `${place}.leftOut[${i}]`);
  checkChoice(source.motionOnly ?? false, `${place}.motionOnly`, [true, false]);
}

/**
 * Throws a `RigstageError`, `'invalid-rig'` or `'too-large'`, unless the rig is all that its type promises.
 * It trusts no type, since a rig may come from plain JavaScript. `arrays` may know some arrays already.
 */
export function checkRig(rig: Rig, arrays = new ArrayChecker()): void {
  checkObject(rig, 'A rig');
  checkString(rig.name, "A rig's name");
  try {
    const { joints, parts, clips, sources = [] } = rig;
    for (const list of ['joints', 'parts', 'clips'] as const) checkArray(rig[list], list);
    checkLimit('joints', joints.length);
    checkLimit('clips', clips.length);
    checkArray(sources, 'sources');
    for (const [i, source] of sources.entries()) checkSource(source, `sources[${i}]`);
    const order = checkJoints(joints);
    for (const [i, part] of parts.entries()) checkPart(part, `parts[${i}]`, joints, arrays);
    const kind = `clip for weights ${joints.map(({ weights }) => weights?.length ?? 0)}`;
    for (const [i, clip] of clips.entries())
      arrays.once(kind, clip, () => checkClip(clip, `clips[${i}]`, joints, arrays));
    checkExtent(rig, order, arrays);
  } catch (error) {
    if (!(error instanceof RigstageError)) throw error;
    throw new RigstageError(error.code, `${rig.name || 'The rig'}: ${error.message}`);
  }
}
