// Where each villager is, worked out on the CPU. Corners are not rounded, which saves a little work.
import { bearingOf, distance, type Point } from '../../../examples/festival/map.ts';
import type { Festival, Onlooker } from '../../../examples/festival/people.ts';

type Placer = (time: number) => Pick<Onlooker, 'place' | 'heading'>;

/** One for each member. */
export function placers({ processions, onlookers }: Festival): Placer[] {
  const all: Placer[] = [];
  for (const onlooker of onlookers) all[onlooker.member] = () => onlooker;
  for (const { loop, members, distances, offsets, speed } of processions) {
    let lap = 0;
    const legs = loop.map((from, index) => {
      const to = loop[(index + 1) % loop.length];
      const length = distance(from, to);
      const way: Point = [(to[0] - from[0]) / length, (to[1] - from[1]) / length];
      lap += length;
      return { from, way, heading: bearingOf(way), start: lap - length };
    });
    for (const [index, member] of members.entries()) {
      all[member] = (time) => {
        const gone = (distances[index] + speed[index] * time) % lap;
        const { from, way, heading, start } = legs.findLast((leg) => leg.start <= gone) ?? legs[0];
        const [ahead, right] = [gone - start, offsets[index]];
        return {
          place: [from[0] + ahead * way[0] - right * way[1], from[1] + ahead * way[1] + right * way[0]],
          heading,
        };
      };
    }
  }
  return all;
}
