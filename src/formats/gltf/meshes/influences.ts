import type { Influences } from '../../../rig/rig.ts';
import { damaged } from '../../damage.ts';
import type { Numbers } from '../buffers/unpack-accessor.ts';
import type { GltfPrimitive } from '../file/schema.ts';
import type { Reading } from '../reading.ts';

/** Rounding to bytes leaves a sum nearer to 1 than this. */
const CLEARLY_OFF = 0.02;
/** Rounding to floats leaves it nearer than this, so that rescaling would gain nothing. */
const ROUNDING = 2 ** -22;

interface InfluenceSet {
  readonly joints: Numbers;
  readonly weights: Float32Array;
}

/** How many vertices had each fault. */
type Faults = Record<'crowded' | 'unweighted' | 'uneven', number>;

function readSets(
  primitive: GltfPrimitive,
  place: string,
  vertices: number,
  reading: Reading,
): InfluenceSet[] {
  const { accessors, budget } = reading;
  const sets: InfluenceSet[] = [];
  for (;;) {
    const names = [`JOINTS_${sets.length}`, `WEIGHTS_${sets.length}`];
    const [joints, weights] = names.map((name) => primitive.attributes.get(name));
    if (joints === undefined || weights === undefined) return sets;
    budget.spend(24 * vertices, place);
    const use = { types: ['VEC4'], vertices, fractions: true } as const;
    const set = {
      joints: accessors.stored(joints, { ...use, place: `${place}.attributes.${names[0]}` }),
      weights: accessors.ownFloats(weights, { ...use, place: `${place}.attributes.${names[1]}` }),
    };
    if (!(set.joints instanceof Uint8Array || set.joints instanceof Uint16Array)) checkJoints(set, place);
    sets.push(set);
  }
}

/** For joints in a type that glTF does not allow them, which may hold what is no index. */
function checkJoints({ joints, weights }: InfluenceSet, place: string): void {
  const at = joints.findIndex((joint, i) => weights[i] > 0 && joint !== (joint & 0xffff));
  if (at >= 0)
    throw damaged(`${place} binds vertex ${at >> 2} to ${joints[at]}, which is not a joint's index`);
}

/** Where the next vertex starts, from `start` on, whose four influences cannot stay as they are. */
function findInvalid({ joints, weights }: Influences, start: number): number {
  for (let i = start; i < weights.length; i += 4) {
    const a = weights[i];
    const b = weights[i + 1];
    const c = weights[i + 2];
    const d = weights[i + 3];
    const isSound =
      Math.abs(a + b + c + d - 1) < ROUNDING &&
      a > 0 &&
      a <= 1 &&
      (b > 0 ? b < 1 : b === 0 && joints[i + 1] === 0) &&
      (c > 0 ? c < 1 : c === 0 && joints[i + 2] === 0) &&
      (d > 0 ? d < 1 : d === 0 && joints[i + 3] === 0);
    if (!isSound) return i;
  }
  return weights.length;
}

/** Chooses the influences of the vertex at `start`. `weights` may be the first set's: each is read before it is written. */
function choose(
  sets: readonly InfluenceSet[],
  { joints, weights }: Influences,
  start: number,
  faults: Faults,
): void {
  const end = start + 4;
  let count = 0;
  let total = 0;
  for (const set of sets) {
    for (let i = start; i < end; i++) {
      const weight = set.weights[i];
      if (!(weight > 0 && weight < Infinity)) continue;
      let slot = start + count++;
      total += weight;
      if (slot >= end) {
        slot = start;
        for (let other = start + 1; other < end; other++) if (weights[other] < weights[slot]) slot = other;
        if (weights[slot] >= weight) continue;
      }
      weights[slot] = weight;
      joints[slot] = set.joints[i];
    }
  }
  for (let i = start + count; i < end; i++) weights[i] = joints[i] = 0;

  if (count > 4) faults.crowded++;
  if (count === 0) {
    faults.unweighted++;
    weights[start] = 1;
  } else if (Math.abs(total - 1) > CLEARLY_OFF) faults.uneven++;
  const kept = weights[start] + weights[start + 1] + weights[start + 2] + weights[start + 3];
  for (let i = start; i < end; i++) weights[i] /= kept;
}

/** The four strongest influences on each vertex, summing to 1. An unused place has joint 0, which every skin has. */
export function readInfluences(
  primitive: GltfPrimitive,
  place: string,
  vertices: number,
  reading: Reading,
): Influences | undefined {
  const sets = readSets(primitive, place, vertices, reading);
  if (sets.length === 0) return undefined;
  const influences = { joints: new Uint16Array(sets[0].joints), weights: sets[0].weights };
  const faults: Faults = { crowded: 0, unweighted: 0, uneven: 0 };
  const next = (start: number): number => (sets.length > 1 ? start : findInvalid(influences, start));
  for (let start = next(0); start < 4 * vertices; start = next(start + 4))
    choose(sets, influences, start, faults);
  for (const check of ['fractions', 'sums']) reading.arrays.pass(check, influences.weights);

  const warn = (count: number, fault: string): void => {
    if (count > 0) reading.warnings.add(`${place}: ${count} of ${vertices} vertices have ${fault}.`);
  };
  if (faults.crowded > 0) reading.passthrough.leaveOut("a vertex's influences beyond the largest four");
  warn(faults.crowded, 'more than four influences. The largest four are kept');
  warn(faults.unweighted, "no skin weights. They follow the skin's first joint");
  warn(faults.uneven, 'skin weights that do not sum to 1. They are rescaled');
  return influences;
}
