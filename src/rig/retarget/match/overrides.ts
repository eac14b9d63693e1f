import { describeValue } from '../../check/check-value.ts';
import { RigstageError } from '../../error.ts';
import { nameJoints } from '../../names.ts';
import type { Rig } from '../../rig.ts';
import type { Humanoid, HumanoidRole } from '../roles.ts';

/** The name of a joint of the motion, and that of the model's joint that it drives, or `null` for none. */
export type JointMap = Readonly<Record<string, string | null>>;

/** The same by index, with -1 for none. */
export type Overrides = ReadonlyMap<number, number>;

/** A name that repeats means the first such joint that has children, since a mesh is often named after its bone. */
export function indicesByName({ joints }: Pick<Rig, 'joints'>): Map<string, number> {
  const parents = new Set(joints.map(({ parent }) => parent));
  const order = [...joints.keys()].sort((a, b) => Number(parents.has(a)) - Number(parents.has(b)) || b - a);
  return new Map(order.map((joint) => [joints[joint].name, joint]));
}

/** A map may serve several files, so names that the source lacks are only listed, unless it lacks all. */
export function resolveOverrides(
  source: Rig,
  target: Rig,
  map: JointMap,
): { overrides: Overrides; unknown: string[] } {
  const [from, to] = [indicesByName(source), indicesByName(target)];
  const refuse = (name: string, rig: Rig): never => {
    const known = nameJoints(rig.joints, rig.joints.keys());
    throw new RigstageError(
      'invalid-argument',
      `joints names ${describeValue(name)}, but ${rig.name} has no such joint. It has ${known}.`,
    );
  };
  const overrides = new Map<number, number>();
  const unknown: string[] = [];
  for (const [name, wanted] of Object.entries(map)) {
    const [joint, match] = [
      from.get(name),
      wanted === null ? -1 : (to.get(wanted) ?? refuse(wanted, target)),
    ];
    if (joint === undefined) unknown.push(name);
    else overrides.set(joint, match);
  }
  if (overrides.size === 0 && unknown.length > 0) refuse(unknown[0], source);
  return { overrides, unknown };
}

/** The matches, with those of `overrides` in place of any for the same joints. */
export function overrideMatches(
  matches: ReadonlyMap<number, number>,
  overrides: Overrides,
): Map<number, number> {
  const taken = new Set(overrides.values());
  const kept = [...matches].filter(([joint, match]) => !overrides.has(joint) && !taken.has(match));
  return new Map([...kept, ...[...overrides].filter(([, match]) => match >= 0)]);
}

/** The roles, with each joint of `pairs` taking the role that its partner has among `others`. */
export function overrideRoles(
  roles: Humanoid,
  others: Humanoid,
  pairs: Iterable<readonly [partner: number, joint: number]>,
): Humanoid {
  const roleOf = new Map(Object.entries(others).map(([role, joint]) => [joint, role as HumanoidRole]));
  const taken = new Map(
    [...pairs].flatMap(([partner, joint]) =>
      joint >= 0 && roleOf.has(partner) ? [[joint, roleOf.get(partner)]] : [],
    ),
  );
  const kept = Object.entries(roles).filter(([, joint]) => !taken.has(joint));
  return Object.fromEntries([...kept, ...[...taken].map(([joint, role]) => [role, joint])]);
}
