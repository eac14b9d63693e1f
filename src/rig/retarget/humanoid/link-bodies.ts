import { vec3 } from 'wgpu-matrix';
import { commonAncestor, isWithin, pathDown } from '../kinematics/ancestry.ts';
import { LEFT, UP } from '../kinematics/axes.ts';
import { midway, type Series } from '../kinematics/series.ts';
import { FINGERS, fingerRoles, type HumanoidRole, SIDES, type Side } from '../roles.ts';
import type { Link } from '../transfer/links.ts';
import type { Body } from './body.ts';
import { type Limb, limbOf, placesOf } from './find/find-humanoid.ts';
import { neckOf, spineOf } from './find/trunk.ts';

type Links = Map<number, Link>;
/** A joint of the source, and how far along a chain the middle of its bone lies. */
type Knot = readonly [place: number, joint: number];

/** How far up the trunk a lone joint there takes its turn from. The shoulders are at 1. */
const LONE_TRUNK = 0.65;

function between(knots: readonly Knot[], place: number): Link {
  const next = knots.findIndex(([at]) => at > place);
  if (next <= 0) return { from: knots[next === 0 ? 0 : knots.length - 1][1] };
  const [[start, from], [end, joint]] = [knots[next - 1], knots[next]];
  return { from, toward: { joint, share: (place - start) / (end - start) } };
}

/** The middle of each bone of the spine, from 0 at the hips to 1 at the shoulders. */
function spinePlaces({ roles, tPose }: Body, spine: number[]): number[] {
  const [bottom, top] = (['UpperLeg', 'UpperArm'] as const).map(
    (role) => midway(...placesOf(roles, tPose, role))[1],
  );
  const starts = spine.map((joint) =>
    Math.min(Math.max((tPose.position(joint)[1] - bottom) / (top - bottom), 0), 1),
  );
  return starts.map((start, i) => (start + (starts[i + 1] ?? 1)) / 2);
}

const legsFork = ({ tree, roles }: Body): number =>
  commonAncestor(tree.parents, roles.leftUpperLeg as number, roles.rightUpperLeg as number);

function linkTrunk(links: Links, source: Body, target: Body): void {
  const [from, to] = [spineOf(source), spineOf(target)];
  const fork = legsFork(source);
  // Some skeletons turn a pelvis of its own beneath the hips.
  const pelvis = fork >= 0 && !from.includes(fork) ? fork : (source.roles.hips as number);
  const knots: Knot[] = [[0, pelvis], ...spinePlaces(source, from).map((place, i): Knot => [place, from[i]])];
  const chest = from.at(-1) ?? pelvis;
  links.set(target.roles.hips as number, to.length > 0 ? { from: pelvis } : between(knots, LONE_TRUNK / 2));
  const places = spinePlaces(target, to);
  for (const [i, joint] of to.entries()) {
    // One that carries the thighs would move the hip joints about.
    if (joint === legsFork(target)) continue;
    if (to.length === from.length) links.set(joint, { from: from[i] });
    else if (to.length === 1) links.set(joint, between(knots, LONE_TRUNK));
    else links.set(joint, i === to.length - 1 ? { from: chest } : between(knots, places[i]));
  }

  const [sourceNeck, neck] = [neckOf(source), neckOf(target)];
  const neckKnots: Knot[] =
    sourceNeck.length > 0
      ? sourceNeck.map((joint, i) => [(i + 0.5) / sourceNeck.length, joint])
      : [
          [0, chest],
          [1, source.roles.head ?? chest],
        ];
  for (const [i, joint] of neck.entries()) links.set(joint, between(neckKnots, (i + 0.5) / neck.length));
}

/** The last joint of a bone that is split in several. It has all of the bone's roll. */
function lastOf({ tree }: Body, start: number, next: number | undefined): number {
  return (next === undefined ? undefined : pathDown(tree.parents, start, next).at(-2)) ?? start;
}

function linkLimb(links: Links, source: Body, from: Limb, to: Limb, axis: Series): void {
  const line = (start: number, end: Limb['tip']): Link['aim'] =>
    end && { axis, from: { joint: start }, to: end };
  const upper = lastOf(source, from.upper, from.lower);
  // A limb with no elbow or knee points to where the other ends.
  const whole: Link = { from: upper, aim: line(from.upper, from.tip) };
  if (from.lower === undefined || to.lower === undefined) {
    for (const joint of [to.upper, to.lower ?? to.upper]) links.set(joint, whole);
  } else {
    links.set(to.upper, { from: upper, aim: line(from.upper, { joint: from.lower }) });
    const toward = { joint: lastOf(source, from.lower, from.end), share: 0.5 };
    links.set(to.lower, {
      from: from.lower,
      aim: line(from.lower, from.tip),
      ...(toward.joint !== from.lower && { toward }),
    });
  }
  if (to.end !== undefined)
    links.set(
      to.end,
      from.end === undefined ? (links.get(to.lower ?? to.upper) as Link) : { from: from.end },
    );
}

/** Shares the wrist's roll among the forearm's twist joints, so that its skin does not wring at one place. */
function linkTwists(
  links: Links,
  { tree, tPose }: Body,
  { lower, end }: Limb,
  sourceHand: number | undefined,
): void {
  if (lower === undefined || sourceHand === undefined) return;
  const forearm = links.get(lower) as Link;
  const withRoll = (share: number): Link => ({ ...forearm, roll: { joint: sourceHand, share } });
  // Without a wrist, the forearm turns the hand.
  if (end === undefined) return void links.set(lower, withRoll(0.8));
  const inLine = pathDown(tree.parents, lower, end).slice(0, -1);
  const beside = [...tree.hints.keys()].filter(
    (joint) =>
      tree.hints[joint].kind === 'twist' &&
      isWithin(tree.parents, joint, lower) &&
      !isWithin(tree.parents, joint, end),
  );
  const fromElbow = (joint: number): number => vec3.distance(tPose.position(joint), tPose.position(lower));
  for (const joint of [...inLine, ...beside])
    if (joint !== lower) links.set(joint, withRoll(Math.min(fromElbow(joint) / fromElbow(end), 1) || 0));
}

function linkFingers(links: Links, source: Body, target: Body, side: Side): void {
  if (source.roles[`${side}Hand`] === undefined || target.roles[`${side}Hand`] === undefined) return;
  const jointsOf = ({ roles }: Body, finger: number): number[] =>
    fingerRoles(side, FINGERS[finger]).flatMap((role) => roles[role] ?? []);
  for (const finger of FINGERS.keys()) {
    // A finger that the source lacks follows its nearest neighbour, as under a mitten.
    const nearest =
      finger === 0 ? [0] : [1, 2, 3, 4].sort((a, b) => Math.abs(a - finger) - Math.abs(b - finger));
    const from = nearest.map((one) => jointsOf(source, one)).find((joints) => joints.length > 0) ?? [];
    for (const [i, joint] of jointsOf(target, finger).slice(0, from.length).entries())
      links.set(joint, { from: from[i] });
  }
}

/** The links that give `target` the motion of `source`, by their roles. */
export function linkBodies(source: Body, target: Body): Links {
  const links: Links = new Map();
  linkTrunk(links, source, target);
  const plain: HumanoidRole[] = ['head', 'jaw'];
  for (const [i, side] of SIDES.entries()) {
    const [from, to] = [limbOf(source, side, 'arm'), limbOf(target, side, 'arm')];
    linkLimb(links, source, from, to, side === 'left' ? LEFT : vec3.negate(LEFT));
    linkTwists(links, target, to, from.end);
    linkFingers(links, source, target, side);
    linkLimb(links, source, source.legs[i], target.legs[i], vec3.negate(UP));
    plain.push(`${side}Shoulder`, `${side}Eye`);
    // Nothing shows how toes lie flat in a pose that is not neutral.
    if (source.poseKind !== 'posed') plain.push(`${side}Toes`);
  }
  for (const role of plain) {
    const [from, joint] = [source.roles[role], target.roles[role]];
    if (from !== undefined && joint !== undefined) links.set(joint, { from });
  }
  return links;
}
