import { RigstageError } from '../error.ts';
import { parentsFirst } from '../hierarchy.ts';
import { SLOT_NAMES } from '../material.ts';
import type { Joint, Part, Rig, Skin } from '../rig.ts';
import { ArrayChecker } from './check-arrays.ts';
import { checkClip } from './check-clip.ts';
import { checkExtent, type Peaks } from './check-extent.ts';
import { checkMesh } from './check-mesh.ts';
import { checkArray, checkIndex, checkLength, checkObject, checkString, refuse } from './check-value.ts';
import { JOINT, MATERIAL, SKIN, SOURCES } from './rig-schema.ts';
import { parse } from './schema.ts';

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

/** Returns the joints' indices, parents first. */
function checkJoints(joints: readonly Joint[], arrays: ArrayChecker): number[] {
  const [kind, root] = [`joint of ${joints.length}`, { joints }];
  arrays.once('joints', joints, () => {
    for (const [i, joint] of joints.entries())
      arrays.once(kind, joint, () => parse(JOINT, joint, `joints[${i}]`, root));
  });
  const order = parentsFirst(joints);
  if (order.length === joints.length) return order;
  const rooted = new Set(order);
  let stray = joints.findIndex((_, i) => !rooted.has(i));
  // An unreached joint may be only a descendant of the cycle; climbing this far is sure to end inside it.
  for (let step = 0; step < joints.length; step++) stray = joints[stray].parent;
  throw new RigstageError(
    'invalid-rig',
    `joints[${stray}] ("${joints[stray].name}") is its own ancestor. Break the cycle: parents must lead to a root.`,
  );
}

function checkSkin(skin: Skin, place: string, joints: readonly Joint[], arrays: ArrayChecker): void {
  parse(SKIN, skin, place, { joints });
  arrays.floats(skin.inverseBinds, `${place}.inverseBinds`);
  checkLength(skin.inverseBinds, `${place}.inverseBinds`, 16 * skin.joints.length, '16 a joint');
}

function checkPart(part: Part, place: string, joints: readonly Joint[], arrays: ArrayChecker): void {
  checkObject(part, place);
  const { joint, mesh, material, skin } = part;
  checkIndex(joint, `${place}.joint`, joints.length, 'joints');
  arrays.once('mesh', mesh, () => checkMesh(mesh, `${place}.mesh`, arrays));
  arrays.once('material', material, () => parse(MATERIAL, material, `${place}.material`));

  for (const slot of SLOT_NAMES) {
    const texture = material[slot];
    if (!texture) continue;
    checkIndex(texture.uvSet, `${place}.material.${slot}.uvSet`, mesh.uvs?.length ?? 0, "the mesh's uvs");
  }
  if (mesh.targets?.length) {
    const reason = `one for each morph target of ${place}`;
    checkLength(joints[joint].weights ?? [], `joints[${joint}].weights`, mesh.targets.length, reason);
  }
  if (skin === undefined) return;
  arrays.once(`skin of ${joints.length}`, skin, () => checkSkin(skin, `${place}.skin`, joints, arrays));
  if (!mesh.influences) refuse(`${place}.mesh.influences`, 'given for a part with a skin', undefined);
  const { joints: influencing } = mesh.influences;
  arrays.indices(influencing, `${place}.mesh.influences.joints`, skin.joints.length, "the skin's joints");
}

/**
 * Throws a `RigstageError`, `'invalid-rig'` or `'too-large'`, unless the rig is all that its type promises.
 * It trusts no type, since a rig may come from plain JavaScript. `arrays` may know some arrays already.
 * `least` and the result are those of `checkExtent`.
 */
export function checkRig(rig: Rig, arrays = new ArrayChecker(), least?: Peaks): Peaks {
  checkObject(rig, 'A rig');
  checkString(rig.name, "A rig's name");
  try {
    const { joints, parts, clips } = rig;
    for (const list of ['joints', 'parts', 'clips'] as const) checkArray(rig[list], list);
    checkLimit('joints', joints.length);
    checkLimit('clips', clips.length);
    parse(SOURCES, rig.sources, 'sources');
    const order = checkJoints(joints, arrays);
    // Parts and clips fit any joints that are as many, and have as many morph weights.
    const kind = `fit for ${joints.map(({ weights }) => weights?.length ?? 0)}`;
    arrays.once(kind, parts, () => {
      for (const [i, part] of parts.entries()) checkPart(part, `parts[${i}]`, joints, arrays);
    });
    for (const [i, clip] of clips.entries())
      arrays.once(kind, clip, () => checkClip(clip, `clips[${i}]`, joints, arrays));
    return checkExtent(rig, order, arrays, least);
  } catch (error) {
    if (!(error instanceof RigstageError)) throw error;
    throw new RigstageError(error.code, `${rig.name || 'The rig'}: ${error.message}`);
  }
}
