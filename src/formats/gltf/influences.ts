import type { Influences } from '../../rig/rig.ts';
import { damaged } from './damage.ts';
import type { Reading } from './reading.ts';
import type { GltfPrimitive } from './schema.ts';

/** Rounding to bytes leaves a sum nearer to 1 than this. */
const CLEARLY_OFF = 0.02;

interface InfluenceSet {
  readonly joints: ArrayLike<number>;
  readonly weights: Float32Array;
}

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
    sets.push({
      joints: accessors.stored(joints, { ...use, place: `${place}.attributes.${names[0]}` }),
      weights: accessors.uncheckedFloats(weights, { ...use, place: `${place}.attributes.${names[1]}` }),
    });
  }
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
  const joints = new Uint16Array(4 * vertices);
  const weights = new Float32Array(4 * vertices);
  let [crowded, unweighted, uneven] = [0, 0, 0];

  for (let start = 0; start < weights.length; start += 4) {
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
        if (joints[slot] !== set.joints[i]) {
          throw damaged(
            `${place} binds vertex ${start / 4} to ${set.joints[i]}, which is not a joint's index`,
          );
        }
      }
    }

    if (count > 4) crowded++;
    if (count === 0) {
      unweighted++;
      weights[start] = 1;
    } else if (Math.abs(total - 1) > CLEARLY_OFF) uneven++;
    const kept = weights[start] + weights[start + 1] + weights[start + 2] + weights[start + 3];
    for (let i = start; i < end; i++) weights[i] /= kept;
  }

  const warn = (count: number, fault: string): void => {
    if (count > 0) reading.warnings.add(`${place}: ${count} of ${vertices} vertices have ${fault}.`);
  };
  warn(crowded, 'more than four influences. The largest four are kept');
  warn(unweighted, "no skin weights. They follow the skin's first joint");
  warn(uneven, 'skin weights that do not sum to 1. They are rescaled');
  return { joints, weights };
}
