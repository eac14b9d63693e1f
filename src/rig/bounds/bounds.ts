import type { Clip, Track } from '../clip.ts';
import { parentsFirst } from '../hierarchy.ts';
import type { Bounds, Joint, Rig } from '../rig.ts';
import { justBefore } from '../sample/curve-times.ts';
import { keyBefore } from '../sample/sample-track.ts';
import type { BoundBox } from './bound-boxes.ts';
import { sphereAroundAllPoses } from './bounding-sphere.ts';
import { overhang, sizeOf } from './box.ts';
import { jointRanges } from './joint-ranges.ts';
import { type BoundedSpan, type Motion, type Span, SpanBounds } from './span-bounds.ts';

/** How far a vertex may be outside the bounds, as a share of the rest pose's size. */
const TOLERANCE = 4e-4;
/** A clip is first cut into spans with about so many keys for each joint that it moves. */
const KEYS_A_SPAN = 16;
/** Joints and tracks to bound while splitting spans: so many, and so many more for each key and joint. */
const BUDGET = { least: 100_000, perKey: 6, perJoint: 100 };
/** Joints to pose between edits: about a millisecond's worth. */
const ESTIMATING_BUDGET = 1000;
/** As a share of a value's length: what 32-bit keys lose of a rest pose. */
const ROUNDING = 2e-6;

/** Exporters key every property of every joint, so most tracks of a character only repeat its rest pose. */
function repeatsRest({ joint, property, interpolation, values }: Track, joints: readonly Joint[]): boolean {
  if (property === 'angle' || interpolation === 'cubic') return false;
  const rest = joints[joint][property] ?? [];
  const slack = ROUNDING * Math.hypot(...rest);
  return values.every((value, i) => Math.abs(value - rest[i % rest.length]) <= slack);
}

/** Makes a search for the joints that a clip moves, parents first, which takes no longer than its answer is. */
function createMovedFinder({ joints }: Rig): (clip: Clip) => Motion {
  // In this order, a joint and its descendants are one run.
  const order = parentsFirst(joints);
  const starts = new Int32Array(joints.length);
  const lengths = new Int32Array(joints.length).fill(1);
  for (let at = order.length - 1; at >= 0; at--) {
    const joint = order[at];
    starts[joint] = at;
    if (joints[joint].parent >= 0) lengths[joints[joint].parent] += lengths[joint];
  }
  return (clip) => {
    // The boxes hold every morph already.
    const tracks = clip.tracks.filter((track) => track.property !== 'weights' && !repeatsRest(track, joints));
    const moved: number[] = [];
    let at = 0;
    for (const start of Int32Array.from(tracks, ({ joint }) => starts[joint]).sort()) {
      for (at = Math.max(at, start); at < start + lengths[order[start]]; at++) moved.push(order[at]);
    }
    return { tracks, joints: moved };
  };
}

const keyCount = ({ tracks }: Pick<Clip, 'tracks'>): number =>
  tracks.reduce((sum, { times }) => sum + times.length, 0);

/** Splits a span at the key nearest its middle, where a jump or an extreme may be, or else at its middle. */
function split({ from, to, tracks, joints }: Span): Span[] {
  const middle = (from + to) / 2;
  let cut = Infinity;
  for (const { times } of tracks) {
    const before = keyBefore(times, middle);
    for (const time of [times[before], times[before + 1]])
      if (time > from && time <= to && Math.abs(time - middle) < Math.abs(cut - middle)) cut = time;
  }
  if (cut > to) cut = Math.fround(middle) > from ? Math.fround(middle) : to;
  return [
    { from, to: justBefore(cut), tracks, joints },
    { from: cut, to, tracks, joints },
  ];
}

/**
 * Branch and bound: splits the spans that may extend furthest beyond the sampled poses, until none can. Returns those
 * that are left when the budget is spent.
 */
function* refine(
  bounds: SpanBounds,
  spans: readonly Span[],
  tolerance: number,
  budget: number,
): Generator<void, BoundedSpan[]> {
  const excess = ({ box }: BoundedSpan): number => overhang(box, bounds.sampled);
  let open: BoundedSpan[] = [];
  for (const span of spans) {
    open.push(bounds.bound(span, tolerance));
    yield;
  }
  for (let left = budget; left > 0 && open.length > 0; ) {
    const worst = open.reduce((most, span) => Math.max(most, excess(span)), 0);
    const next: BoundedSpan[] = [];
    for (const span of open) {
      if (!(excess(span) > tolerance)) continue;
      if (excess(span) < worst / 4 || left <= 0) next.push(span);
      else {
        left -= 2 * (span.joints.length + span.tracks.length);
        next.push(...split(span).map((half) => bounds.bound(half, tolerance)));
        yield;
      }
    }
    open = next;
  }
  return open.filter((span) => excess(span) > tolerance);
}

/**
 * The box of the rest pose, and a box that also holds every pose of every clip. The time that it takes grows with the
 * keys and joints: motion too wild to follow in that time gets a looser box. An estimate only samples a few poses.
 */
export function* sampleBounds(
  rig: Rig,
  boxes: readonly BoundBox[],
  isEstimate = false,
): Generator<void, { rest: Bounds; animated: Bounds }> {
  const { joints, clips } = rig;
  const bounds = new SpanBounds(rig, boxes);
  const rest = bounds.sampled.toBounds();
  if (boxes.length === 0 || clips.length === 0) return { rest, animated: bounds.sampled.toBounds() };

  const findMoved = createMovedFinder(rig);
  if (isEstimate) {
    const count = Math.min(Math.max(Math.floor(ESTIMATING_BUDGET / joints.length / clips.length), 1), 240);
    for (const clip of clips) {
      const motion = findMoved(clip);
      for (let step = 0; step <= count; step++) bounds.sample(motion, (clip.duration * step) / count);
    }
    return { rest, animated: bounds.sampled.toBounds() };
  }

  const spans = clips.flatMap((clip) => {
    const motion = findMoved(clip);
    const count = Math.ceil(keyCount(motion) / (motion.joints.length || 1) / KEYS_A_SPAN);
    const timeAt = (step: number): number => Math.fround((clip.duration * step) / count);
    return Array.from({ length: count }, (_, step) => ({
      ...motion,
      from: timeAt(step),
      to: timeAt(step + 1),
    }));
  });
  const keys = clips.reduce((sum, clip) => sum + keyCount(clip), 0);
  const tolerance = TOLERANCE * Math.max(...sizeOf(rest));
  const budget = BUDGET.least + BUDGET.perKey * keys + BUDGET.perJoint * joints.length;
  const unsettled = yield* refine(bounds, spans, tolerance, budget);
  if (unsettled.length > 0) {
    const { centre, radius } = sphereAroundAllPoses(rig, boxes, jointRanges(rig));
    const withinReach = (axis: number, value: number): number =>
      Math.min(Math.max(value, centre[axis] - radius), centre[axis] + radius);
    for (const [x, y, z] of unsettled.flatMap(({ box }) => [box.min, box.max]))
      bounds.sampled.add(withinReach(0, x), withinReach(1, y), withinReach(2, z));
  }
  return { rest, animated: bounds.sampled.toBounds() };
}
