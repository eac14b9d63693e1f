// Finds a hierarchy for loose parts: the cheapest tree over them, where a link costs less the better the parts touch and
// the better their names and places suit a body.
import { Box, centreOf, longestSide, sizeOf } from '../../../rig/bounds/box.ts';
import { type Kind, type NameHint, readNames } from '../../../rig/retarget/match/joint-names.ts';
import type { Bounds } from '../../../rig/rig.ts';
import type { Project } from '../../project.ts';
import { volumeOf } from '../part-bounds.ts';
import { surfacePoints } from '../surface-points.ts';
import { boxOf, contactOf, type Points } from './contact.ts';

/** Each from the trunk outwards. */
const CHAINS: readonly (readonly Kind[])[] = [
  ['neck', 'head', 'jaw', 'eye'],
  ['collar', 'shoulder', 'upperArm', 'arm', 'lowerArm', 'hand', 'palm', 'finger'],
  ['upperLeg', 'leg', 'lowerLeg', 'foot', 'toes'],
];
const TRUNK: readonly Kind[] = ['spine', 'hips'];

/** How many of the largest parts may be the root. */
const ROOT_CANDIDATES = 16;
/** How much a part at the very top counts among them: a cartoon's head is its largest part. */
const HEAD_WEIGHT = 0.4;

const COSTS = {
  /** For a gap as wide as the figure is long. */
  gap: 40,
  /** The names put the child on another limb or side, or nearer the trunk. */
  wrongName: 3,
  /** The names tell of a part that belongs between the two. */
  skippedLink: 0.6,
  /** The child is named as a limb, and the parent as nothing of a body, such as a backpack. */
  unknownParent: 0.3,
  /** For a part beside the body's middle, under the topmost part: a large head touches the arms. */
  underHead: 0.5,
  /** The child's name is the parent's with more after it, as when an exporter names files by their paths. */
  namedAfter: -1,
  /** The parts lie on opposite sides of the body, as two legs that touch. */
  across: 1,
  /** For a part beside the body's middle that is held at its bottom, and not at its top: limbs hang. */
  heldLow: 0.4,
  /** For parts that meet only along an edge or at a corner. */
  grazing: 0.4,
  /** For a contact at the figure's feet, and not at its top. It settles ties. */
  low: 0.1,
  /** For a parent of no size beside its child: an ornament carries no limb. */
  small: 0.2,
};

interface Piece {
  readonly joint: number;
  readonly name: string;
  readonly hint: NameHint;
  readonly points: Points;
  readonly box: Bounds;
}

const isNamedAfter = ({ name }: Pick<Piece, 'name'>, parent: Pick<Piece, 'name'>): boolean =>
  name.startsWith(parent.name) && /^[\s_.:|/-]+\p{L}{2}/u.test(name.slice(parent.name.length));

const distanceBetween = (a: Bounds, b: Bounds): number =>
  Math.hypot(...[0, 1, 2].map((axis) => Math.max(a.min[axis] - b.max[axis], b.min[axis] - a.max[axis], 0)));

const isTopmost = ({ box }: Piece, figure: Bounds): boolean =>
  figure.max[1] - box.max[1] < sizeOf(figure)[1] / 8;

function least<Item>(items: readonly Item[], costOf: (item: Item) => number): Item {
  return items.reduce((best, item) => (costOf(item) < costOf(best) ? item : best));
}

/** The part that most others are named after, or else the trunk by its name, or else a large one that many touch. */
function findRoot(pieces: readonly Piece[], figure: Bounds): Piece {
  const shortest = least(pieces, ({ name }) => name.length);
  if (2 * pieces.filter((piece) => isNamedAfter(piece, shortest)).length > pieces.length) return shortest;
  const named = TRUNK.map((kind) => pieces.filter(({ hint }) => hint.kind === kind && !hint.side));
  // A spine of several parts rises from the hips. A body in one piece carries them.
  if (named[0].length > 1) named.reverse();
  const unnamed = pieces.filter(({ hint }) => !CHAINS.flat().includes(hint.kind as Kind));
  const largest = ([...named, unnamed].find((some) => some.length > 0) ?? pieces)
    .toSorted((a, b) => volumeOf(b.box) - volumeOf(a.box))
    .slice(0, ROOT_CANDIDATES);
  const [middle, size] = [centreOf(figure), longestSide(figure)];
  return least(largest, (piece) => {
    const neighbours = pieces.filter(({ box }) => distanceBetween(box, piece.box) < size / 100).length;
    const distance = Math.hypot(...centreOf(piece.box).map((x, axis) => x - middle[axis]));
    const aside = Math.abs(centreOf(piece.box)[0] - middle[0]) / (sizeOf(piece.box)[0] || size);
    const weight =
      (isTopmost(piece, figure) ? HEAD_WEIGHT : 1) * Math.exp((-2 * distance) / size - 2 * aside);
    return -Math.cbrt(volumeOf(piece.box)) * neighbours * weight;
  });
}

function nameCost(parent: Piece, child: Piece, kinds: ReadonlySet<Kind | undefined>): number {
  const [above, below] = [parent.hint, child.hint];
  if (above.side && below.side && above.side !== below.side) return COSTS.wrongName;
  const [own, chain] = [above, below].map(({ kind }) => CHAINS.find((links) => links.includes(kind as Kind)));
  if (!chain) return own && TRUNK.includes(below.kind as Kind) ? COSTS.wrongName : 0;
  const [from, to] = [above, below].map(({ kind }) => chain.indexOf(kind as Kind));
  if ((own && own !== chain) || from > to) return COSTS.wrongName;
  if (!own && !TRUNK.includes(above.kind as Kind)) return COSTS.unknownParent;
  return chain.slice(from + 1, to).some((kind) => kinds.has(kind)) ? COSTS.skippedLink : 0;
}

function* measure(project: Project, chosen: readonly number[]): Generator<number, Piece[]> {
  const { joints } = project;
  const hints = readNames(joints);
  const pieces: Piece[] = [];
  for (const joint of chosen) {
    const points = surfacePoints(project, joint);
    if (points.length > 0)
      pieces.push({ joint, name: joints[joint].name, hint: hints[joint], points, box: boxOf(points) });
    yield 0;
  }
  return pieces;
}

/**
 * Returns the parent of each of these joints that has a surface, parents first. The root comes first, with -1. It
 * yields its progress, from 0 to 1, after every few milliseconds of work.
 */
export function* suggestParents(
  project: Project,
  joints: readonly number[],
): Generator<number, Map<number, number>> {
  const pieces = yield* measure(project, joints);
  if (pieces.length === 0) return new Map();
  const figure = pieces.reduce((all, { box }) => all.addBox(box), new Box());
  const [size, kinds] = [longestSide(figure), new Set(pieces.map(({ hint }) => hint.kind))];
  const root = findRoot(pieces, figure);
  const sideOf = ({ box }: Piece): number => {
    const offset = centreOf(box)[0] - centreOf(root.box)[0];
    return Math.abs(offset) > sizeOf(box)[0] / 4 ? Math.sign(offset) : 0;
  };
  const shareBelow = (top: Bounds, { min, max }: Bounds): number =>
    (top.max[1] - (min[1] + max[1]) / 2) / (sizeOf(top)[1] || 1);

  const isUnderHead = (parent: Piece, child: Piece): boolean =>
    parent !== root &&
    isTopmost(parent, figure) &&
    sideOf(parent) === 0 &&
    sideOf(child) !== 0 &&
    child.box.min[1] < parent.box.min[1];
  const fixedCost = (parent: Piece, child: Piece): number =>
    nameCost(parent, child, kinds) +
    (isNamedAfter(child, parent) ? COSTS.namedAfter : 0) +
    (isUnderHead(parent, child) ? COSTS.underHead : 0) +
    (sideOf(parent) * sideOf(child) < 0 ? COSTS.across : 0) +
    COSTS.small * Math.max(1 - volumeOf(parent.box) / volumeOf(child.box), 0);
  const contactCost = (parent: Piece, child: Piece): number => {
    const { box, gap, slack } = contactOf(child.points, parent.points);
    const breadth =
      sizeOf(box).toSorted((a, b) => a - b)[1] / Math.max(Math.min(...sizeOf(child.box)), slack);
    const heldLow = sideOf(child) === 0 ? 0 : shareBelow(child.box, box);
    return (
      (COSTS.gap * Math.max(gap - slack / 2, 0)) / size +
      COSTS.heldLow * heldLow +
      COSTS.grazing * Math.max(1 - 2 * breadth, 0) +
      COSTS.low * shareBelow(figure, box)
    );
  };

  // Prim's algorithm. A link starts with a cost that its boxes give, and is measured only if it then comes first.
  const parents = new Map([[root.joint, -1]]);
  let links: { parent: Piece; child: Piece; cost: number; isMeasured?: boolean }[] = [];
  for (let added = root; parents.size < pieces.length; ) {
    links = links.filter(({ child }) => child !== added);
    for (const child of pieces.filter(({ joint }) => !parents.has(joint))) {
      const cost = fixedCost(added, child) + (COSTS.gap * distanceBetween(added.box, child.box)) / size / 2;
      links.push({ parent: added, child, cost });
    }
    let best = least(links, ({ cost }) => cost);
    for (; !best.isMeasured; best = least(links, ({ cost }) => cost)) {
      best.cost = fixedCost(best.parent, best.child) + contactCost(best.parent, best.child);
      best.isMeasured = true;
      yield parents.size / pieces.length;
    }
    added = best.child;
    parents.set(added.joint, best.parent.joint);
  }
  return parents;
}
