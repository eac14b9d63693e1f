// Who is at the festival, what they wear and where they go, as plain data.
import type { Rgb } from 'rigstage';
import { WALKING } from './art/clips.ts';
import { createRandom, oneOf } from './art/random.ts';
import { rgb } from './art/shapes.ts';
import {
  bearingOf,
  DANCE,
  distance,
  GUILDS,
  isOpen,
  type Point,
  polar,
  ROAD_WIDTH,
  ROADS,
  SQUARE,
} from './map.ts';

export const OUTFITS: readonly (readonly string[])[] = [
  ['Cap'],
  ['Hat'],
  ['Skirt'],
  ['Skirt', 'Hat', 'Basket'],
  ['Drum'],
  ['Cap', 'Flag'],
];
/** Indices into `OUTFITS`, each as often as it is worn. */
const WORN = [0, 0, 0, 1, 1, 2, 2, 2, 3, 4, 5];
const SKINS = [0xf9d5b8, 0xf0bd96, 0xd9a06f, 0xb57a4c, 0x86532f].map(rgb);
const HAIRS = [0x2a1c16, 0x2a1c16, 0x5a3520, 0x9a4a22, 0xdcb05a, 0xcfcac2].map(rgb);
const ONLOOKERS = [0x4f8a3a, 0x2b4a8a, 0xf07f2e, 0x8a5a3c, ...GUILDS];
/** Shares of everyone. The others march. */
const [DANCING, WATCHING] = [0.08, 0.1];
const LANES = 9;

export interface Person {
  readonly outfit: readonly string[];
  readonly colors: Readonly<Record<'Tunic' | 'Skin' | 'Hair', Rgb>>;
  readonly scale: number;
}

/** Some people who go round one loop. Each list has a value for each of them. */
export interface Procession {
  readonly loop: readonly Point[];
  readonly members: readonly number[];
  readonly distances: readonly number[];
  readonly offsets: readonly number[];
  readonly speed: readonly number[];
}

export interface Onlooker {
  readonly member: number;
  readonly place: Point;
  readonly heading: number;
  readonly clip: string;
}

export interface Festival {
  readonly people: readonly Person[];
  readonly processions: readonly Procession[];
  readonly onlookers: readonly Onlooker[];
}

const lengthOf = (loop: readonly Point[]): number =>
  loop.reduce((sum, corner, index) => sum + distance(corner, loop[(index + 1) % loop.length]), 0);

export function planFestival(count: number): Festival {
  const random = createRandom(5);
  const people: Person[] = [];

  /** Gives the newcomer's number. No two tunics took the dye alike. */
  function invite(dye: number): number {
    const shade = random(0.72, 1);
    const [red, green, blue] = rgb(dye).map((channel) => shade * (channel + random(0, 0.25) * (1 - channel)));
    const colors = {
      Tunic: [red, green, blue] as const,
      Skin: oneOf(SKINS, random),
      Hair: oneOf(HAIRS, random),
    };
    const scale = random() < 0.1 ? random(0.65, 0.8) : random(0.92, 1.1);
    return people.push({ outfit: OUTFITS[oneOf(WORN, random)], colors, scale }) - 1;
  }

  /** Each lane has a pace of its own, so that the ranks mingle and nobody walks into the one ahead. */
  function lineUp(loop: readonly Point[], size: number, lanes: number, dye: number): Procession {
    const members = Array.from({ length: size }, () => invite(dye));
    const gap = lengthOf(loop) / size;
    const across = (index: number): number => ((index % lanes) + 0.5) / lanes - 0.5;
    return {
      loop,
      members,
      distances: members.map((_, index) => gap * (index + random(0, 0.4 * lanes))),
      offsets: members.map((_, index) => ROAD_WIDTH * across(index) + random(-0.2, 0.2)),
      speed: members.map((_, index) => WALKING * (1.05 + 0.1 * Math.sin(20 * across(index)))),
    };
  }

  function standBy(): Onlooker {
    const road = oneOf(ROADS, random);
    const corner = Math.floor(random(0, road.length));
    const [[x, z], next] = [road[corner], road[(corner + 1) % road.length]];
    const way: Point = [next[0] - x, next[1] - z];
    const heading = bearingOf(way) + oneOf([-90, 90], random);
    const [along, back] = [random(), polar(ROAD_WIDTH / 2 + 1 + 4 * random() ** 2, heading + 180)];
    const place: Point = [x + along * way[0] + back[0], z + along * way[1] + back[1]];
    if (!isOpen(place) || Math.hypot(...place) < SQUARE) return standBy();
    return {
      member: invite(oneOf(ONLOOKERS, random)),
      place,
      heading: heading + random(-25, 25),
      clip: oneOf(['Idle', 'Wave', 'Cheer'], random),
    };
  }

  // The rings of the dance go opposite ways in turn.
  const radii = Array.from({ length: 15 }, (_, ring) => DANCE - 1.5 - 1.6 * ring);
  const perMetre = (DANCING * count) / radii.reduce((sum, radius) => sum + radius);
  const rings = radii.map((radius, ring) => {
    const loop = Array.from({ length: 12 }, (_, corner) => polar(radius, (ring % 2 ? 30 : -30) * corner));
    return lineUp(loop, Math.floor(perMetre * radius), 1, GUILDS[Math.floor(ring / 3)]);
  });
  const onlookers = Array.from({ length: Math.floor(WATCHING * count) }, standBy);
  const parades = ROADS.map((road, guild) =>
    lineUp(road, Math.ceil((count - people.length) / (ROADS.length - guild)), LANES, GUILDS[guild]),
  );
  return {
    people,
    processions: [...rings, ...parades].filter(({ members }) => members.length > 0),
    onlookers,
  };
}
