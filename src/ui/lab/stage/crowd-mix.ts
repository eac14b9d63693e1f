import { createDancer, createRobot } from '../../../figures/index.ts';
import { createVariedRig } from '../../../figures/varied.ts';
import type { Rig } from '../../../index.ts';
import { memoize } from '../../../rig/memoize.ts';

const VARIED_RIGS = 300;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
/** Square units of floor for each member, as on the stage's own grid. */
const ROOM = 4;

/** The rigs that a crowd is made of. Member n has rig n modulo `size`. */
export interface CrowdMix {
  readonly name: string;
  /** What one member is called, and what several are. */
  readonly nouns: readonly [one: string, many: string];
  readonly size: number;
  /** Makes the rig when it is first asked for. */
  readonly rigAt: (index: number) => Rig;
}

export const CROWD_MIXES = {
  robot: { name: 'Robot', nouns: ['robot', 'robots'], size: 1, rigAt: memoize(() => createRobot()) },
  dancer: { name: 'Dancer', nouns: ['dancer', 'dancers'], size: 1, rigAt: memoize(() => createDancer()) },
  varied: {
    name: `${VARIED_RIGS} rigs`,
    nouns: ['figure', 'figures'],
    size: VARIED_RIGS,
    rigAt: memoize(createVariedRig),
  },
} as const satisfies Record<string, CrowdMix>;

export function crowdMixOf(rig: Rig): CrowdMix {
  return { name: rig.name, nouns: ['figure', 'figures'], size: 1, rigAt: () => rig };
}

/** How many of `count` members have the rig at `index`. */
export function shareOf({ size }: Pick<CrowdMix, 'size'>, index: number, count: number): number {
  return Math.max(Math.ceil((count - index) / size), 0);
}

/**
 * Positions for one rig's members from `first` to before `end`. All rigs share one Fermat spiral, which is evenly
 * filled at any count, so that a crowd grows without anyone moving.
 */
export function placesOf(
  { size }: Pick<CrowdMix, 'size'>,
  index: number,
  first: number,
  end: number,
): Float32Array {
  const positions = new Float32Array(3 * (end - first));
  for (let at = 0, member = first * size + index; at < positions.length; at += 3, member += size) {
    const radius = Math.sqrt(((member + 0.5) * ROOM) / Math.PI);
    positions[at] = radius * Math.cos(member * GOLDEN_ANGLE);
    positions[at + 2] = radius * Math.sin(member * GOLDEN_ANGLE);
  }
  return positions;
}
