import { memoize } from '../../memoize.ts';
import type { Joint } from '../../rig.ts';
import { localName, readNames } from './joint-names.ts';

type Naming = (joints: readonly Joint[]) => string[];

const plain = (name: string): string =>
  localName(name)
    .toLowerCase()
    .replace(/[\s._-]/g, '');

const plainNames = /* @__PURE__ */ memoize((joints: readonly Joint[]) =>
  joints.map(({ name }) => plain(name)),
);

/** Some converters end every name with a number of its own, or with the name of the armature. */
function withoutSuffix(joints: readonly Joint[]): string[] {
  const suffixes = joints.flatMap(({ name }) => name.match(/_\d+$/) ?? []);
  const isNumbered = 2 * suffixes.length > joints.length && new Set(suffixes).size > 0.9 * suffixes.length;
  const suffix = isNumbered ? /_\d+$/ : /_Armature$/;
  return plainNames(joints).map((whole, joint) => {
    const { name } = joints[joint];
    return suffix.test(name) ? plain(name.replace(suffix, '')) : whole;
  });
}

/** From the strictest to the loosest. The last ignores how the side is written, and a prefix that all names share. */
const NAMINGS: readonly Naming[] = [
  (joints) => joints.map(({ name }) => name),
  plainNames,
  withoutSuffix,
  (joints) =>
    readNames(joints).map(({ side, words }) =>
      /\p{L}/u.test(words) ? `${side} ${words.replaceAll(' ', '')}` : '',
    ),
];

/**
 * For each joint of `source` that has one, the index of its namesake in `target`. Repeated names pair up in order.
 * Names that are only alike pair up among those that closer names leave over.
 */
export function matchNames(source: readonly Joint[], target: readonly Joint[]): Map<number, number> {
  const matches = new Map<number, number>();
  // Order is all that tells nameless joints apart, and it means something only within one skeleton.
  const pairsNameless = source.length === target.length;
  for (const [looseness, naming] of NAMINGS.entries()) {
    if (matches.size === Math.min(source.length, target.length)) break;
    const taken = new Set(matches.values());
    const free = new Map<string, number[]>();
    for (const [joint, key] of [...naming(target).entries()].reverse()) {
      if (taken.has(joint) || (key === '' && !(pairsNameless && looseness === 0))) continue;
      if (!free.get(key)?.push(joint)) free.set(key, [joint]);
    }
    for (const [joint, key] of naming(source).entries()) {
      const match = matches.has(joint) ? undefined : free.get(key)?.pop();
      if (match !== undefined) matches.set(joint, match);
    }
  }
  return matches;
}
