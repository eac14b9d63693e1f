import { vec3 } from 'wgpu-matrix';
import type { Box } from '../../../bounds/box.ts';
import { parentsFirst } from '../../../hierarchy.ts';
import type { Rig } from '../../../rig.ts';
import { isRotationTrack } from '../../../sample/curves.ts';
import { ancestorsOf, isWithin, lineOf } from '../../kinematics/ancestry.ts';
import { Motion, type Point } from '../../kinematics/motion.ts';
import { midway, type Series } from '../../kinematics/series.ts';
import { best } from '../../kinematics/statistics.ts';
import { type Kind, type NameHint, readNames } from '../../match/joint-names.ts';
import { jointBoxes } from './joint-boxes.ts';

/** The joints that may be part of a body, in the hierarchy that a body has. Indices are the rig's. */
export interface BoneTree {
  readonly hints: readonly NameHint[];
  /** The nearest bone above each joint, or -1. */
  readonly parents: readonly number[];
  /** The bones below each bone, those named as a body's first, and among them the farthest reaching. */
  readonly children: readonly (readonly number[])[];
  /** The length of the chain that starts at each bone and follows first children. */
  readonly lengths: readonly number[];
  /** Where a bone's own vertices end, for those that have some. */
  readonly tips: ReadonlyMap<number, Point>;
  readonly boxes: ReadonlyMap<number, Box>;
  /** The bone that each detached bone belongs to, such as the shin of a foot that hangs from the root. */
  readonly attachments: ReadonlyMap<number, number>;
  readonly rest: Motion;
  /** The joints that the rig's first clip turns. */
  readonly turned: ReadonlySet<number>;
}

const TRUNK: Kind[] = ['spine', 'hips'];
/** What each kind of bone hangs from, the likeliest first. Exported control rigs leave such links out. */
const CARRIERS: readonly [Kind, Kind[]][] = [
  ['collar', [...TRUNK, 'neck']],
  ['shoulder', [...TRUNK, 'neck', 'collar']],
  ['upperArm', ['collar', 'shoulder', ...TRUNK]],
  ['upperLeg', ['hips', 'spine']],
  ['lowerArm', ['upperArm', 'arm', 'shoulder']],
  ['hand', ['lowerArm', 'arm', 'upperArm']],
  ['palm', ['hand', 'lowerArm', 'arm']],
  ['finger', ['hand', 'lowerArm', 'arm']],
  ['lowerLeg', ['upperLeg', 'leg', 'hips']],
  ['foot', ['lowerLeg', 'leg', 'upperLeg']],
];
/** No body has more joints of one kind, and the search for their carriers is quadratic. */
const MOST_OF_A_KIND = 64;
/** A pivot within this share of a box's half size from its middle lies on the bone's axis. */
const ON_AXIS = 0.5;

const isBodyPart = ({ kind }: NameHint): boolean =>
  kind !== undefined && !['control', 'accessory', 'end', 'twist'].includes(kind);

function tipOf(joint: number, { min, max }: Box, rest: Motion): Point {
  const place = rest.position(joint).map((pivot, i) => {
    const toMiddle = (min[i] + max[i]) / 2 - pivot;
    return Math.abs(toMiddle) < (ON_AXIS * (max[i] - min[i])) / 2 ? pivot : pivot + 2 * toMiddle;
  });
  return rest.pointAt(joint, place);
}

/** Hangs limbs that are named, but not connected, from their carriers. It changes `parents`. */
function attachLimbs(
  parents: number[],
  bones: number[],
  hints: readonly NameHint[],
  rest: Motion,
): Map<number, number> {
  const attachments = new Map<number, number>();
  const ofKind = (kind: Kind): number[] =>
    bones.filter((bone) => hints[bone].kind === kind).slice(0, MOST_OF_A_KIND);
  const nexts = new Map(
    bones
      .filter((bone) => hints[bone].kind === hints[parents[bone]]?.kind)
      .map((bone) => [parents[bone], bone]),
  );
  const middleOf = (bone: number): Series =>
    midway(rest.position(bone), rest.position(nexts.get(bone) ?? bone));
  for (const [kind, carriers] of CARRIERS) {
    // Thighs beside the spine, on a root of any name, are an ordinary hierarchy. Arms that lie loose are not.
    if (kind === 'upperLeg' && attachments.size === 0) continue;
    for (const side of ['left', 'right']) {
      const own = ofKind(kind).filter((bone) => hints[bone].side === side);
      const isCarried = (bone: number): boolean =>
        lineOf(parents, parents[bone]).some((above) => carriers.includes(hints[above].kind as Kind));
      if (own.some(isCarried)) continue;
      const choices = carriers
        .map((carrier) =>
          ofKind(carrier).filter((bone) => hints[bone].side === (TRUNK.includes(carrier) ? undefined : side)),
        )
        .find((found) => found.length > 0);
      for (const bone of own) {
        const carrier = best(choices ?? [], (other) => -vec3.distance(middleOf(other), rest.position(bone)));
        if (carrier === undefined || isCarried(bone) || isWithin(parents, carrier, bone)) continue;
        // A chain of joints with unknown names may lie between the two.
        if (parents[bone] >= 0 && !isWithin(parents, carrier, parents[bone])) continue;
        parents[bone] = carrier;
        attachments.set(bone, carrier);
      }
    }
  }
  return attachments;
}

export function buildBoneTree(rig: Rig): BoneTree {
  const { joints } = rig;
  const hints = readNames(joints);
  const rest = new Motion(joints);
  const boxes = jointBoxes(rig, rest);
  const skinned = new Set(
    [...new Set(rig.parts.map(({ skin }) => skin))].flatMap((skin) => skin?.joints ?? []),
  );
  const holders = new Set(rig.parts.map(({ joint }) => joint));
  const hasChildren = new Set(joints.map(({ parent }) => parent));
  const inBody = ancestorsOf(
    joints,
    [...hints.keys()].filter((joint) => isBodyPart(hints[joint])),
  );
  const isBone = (joint: number): boolean => {
    const { kind } = hints[joint];
    if (kind === 'control') return boxes.has(joint);
    if (kind === 'end' && hints[joints[joint].parent]?.kind === 'end') return false;
    const isProp = skinned.size > 0 && holders.has(joint) && !skinned.has(joint) && !hasChildren.has(joint);
    return (kind !== 'accessory' || inBody.has(joint)) && !isProp;
  };

  const parents = joints.map(() => -1);
  const order = parentsFirst(joints);
  for (const joint of order) {
    const { parent } = joints[joint];
    parents[joint] = parent < 0 || isBone(parent) ? parent : parents[parent];
  }
  const bones = order.filter(isBone);
  const attachments = attachLimbs(parents, bones, hints, rest);
  const tips = new Map([...boxes].map(([joint, box]) => [joint, tipOf(joint, box, rest)]));

  const children: number[][] = joints.map(() => []);
  for (const bone of bones) children[parents[bone]]?.push(bone);
  const lengths = joints.map(() => 0);
  const isNamed = new Set<number>();
  for (const bone of parentsFirst(parents.map((parent) => ({ parent }))).reverse()) {
    const reach = (child: number): number =>
      lengths[child] + vec3.distance(rest.position(child), rest.position(bone));
    if (isBodyPart(hints[bone]) || children[bone].some((child) => isNamed.has(child))) isNamed.add(bone);
    const [longest] = children[bone].sort(
      (a, b) => Number(isNamed.has(b)) - Number(isNamed.has(a)) || reach(b) - reach(a),
    );
    const offset = tips.get(bone)?.offset;
    lengths[bone] = longest === undefined ? (offset ? vec3.length(offset) : 0) : reach(longest);
  }
  const turns = rig.clips.slice(0, 1).flatMap(({ tracks }) => tracks.filter(isRotationTrack));
  const turned = new Set(turns.map(({ joint }) => joint));
  return { hints, parents, children, lengths, tips, boxes, attachments, rest, turned };
}

/** No limb has more joints in a row. */
const LONGEST_CHAIN = 20;

/** The bone and those that lead to its farthest end. */
export function chainFrom({ children }: BoneTree, bone: number): number[] {
  const chain = [bone];
  for (
    let [next] = children[bone];
    next !== undefined && chain.length < LONGEST_CHAIN;
    [next] = children[next]
  )
    chain.push(next);
  return chain;
}
