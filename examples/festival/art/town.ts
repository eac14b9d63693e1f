import type { Vec3 } from 'rigstage';
import { BLOCK, GUILDS, onGround, polar, ROAD_WIDTH, SQUARE, TOWN } from '../map.ts';
import { createRandom, oneOf } from './random.ts';
import { box, cloth, join, loft, paint, place, polygon, RADIANS, type Shape } from './shapes.ts';

const WALLS = [0xfff4dc, 0xfff4dc, 0xffe0a3, 0xf9c9b0, 0xfffaf0, 0xcfe3e6];
const ROOFS = [0xd0583a, 0xdd7043, 0xb8472f, 0xd0583a, 0x4f7396];
const SHUTTERS = [0x3f9a7a, 0x4f8fc4, 0xb5532f, 0x8fb36a];
const [STONE, GLASS, TIMBER] = [0xf0e4cc, 0x39506b, 0x7a4a2c];
/** Metres: a storey, the maypole, and how far walls go on below the ground, which may slope. */
const [STOREY, MAYPOLE, FOOTING] = [2.8, 24, 2];

/** A window or a door, with a pointed top if it has an `arch`. */
function opening(width: number, height: number, hex: number, arch = 0): Shape {
  const x = width / 2;
  const point: Vec3[] = arch ? [[0, height + arch, 0]] : [];
  return paint(polygon([-x, 0, 0], [x, 0, 0], [x, height, 0], ...point, [-x, height, 0]), hex);
}

/** What `make` gives for each wall, from the front round to the left, stood against that wall. */
function onWalls(width: number, depth: number, make: (length: number, wall: number) => Shape): Shape[] {
  return [0, 1, 2, 3].map((wall) => {
    const [length, out] = wall % 2 ? [depth, width] : [width, depth];
    return place(place(make(length, wall), [0, 0, out / 2 + 0.08]), [0, 0, 0], 90 * wall);
  });
}

function house(width: number, depth: number, storeys: number, random: () => number): Shape {
  const [x, z, eaves] = [width / 2, depth / 2, STOREY * storeys + 0.5];
  const ridge = eaves + x * (1 + 0.3 * random());
  const [top, edge, end] = [ridge + 0.25, eaves - 0.25, z + 0.5];
  const tiles = (out: number): Shape =>
    cloth([0, top, end], [out, edge, end], [out, edge, -end], [0, top, -end]);
  const shutter = opening(0.35, 1.3, oneOf(SHUTTERS, random));
  const window = join(
    opening(0.8, 1.3, GLASS),
    ...[-0.575, 0.575].map((side) => place(shutter, [side, 0, 0])),
  );
  const windows = onWalls(width, depth, (length, wall) => {
    const floors = Array.from({ length: storeys }, (_, floor) => STOREY * floor + 1.1);
    const panes = floors.flatMap((y) => [-0.3, 0.3].map((share) => place(window, [share * length, y, 0])));
    const gable = [opening(1.2, 1.9, TIMBER, 0.4), place(opening(0.8, 0.8, GLASS, 0.4), [0, eaves + 0.2, 0])];
    return join(...panes, ...(wall % 2 ? [] : gable));
  });
  return join(
    paint(loft(4, [-FOOTING, x, z], [eaves, x, z], [ridge, 0, z]), oneOf(WALLS, random), 0.75),
    paint(join(tiles(x + 0.45), tiles(-x - 0.45)), oneOf(ROOFS, random), 0.88),
    place(paint(box(0.8, x + 1), STONE), [x / 2, eaves, -z / 3]),
    ...windows,
  );
}

function tower(width: number, height: number): Shape {
  const x = width / 2;
  const belfry = onWalls(width, width, () =>
    join(
      ...[-0.2, 0.2].map((share) =>
        place(opening(width / 5, 3, GLASS, 0.8), [share * width, height - 5.5, 0]),
      ),
      place(opening(0.8, 2, GLASS, 0.4), [0, height / 2, 0]),
    ),
  );
  return join(
    paint(loft(4, [-FOOTING, x], [height - 0.8, x], [height, x + 0.5]), STONE, 0.75),
    paint(loft(4, [height, x + 0.8], [height + 2, 0.6 * x], [height + 2 * width, 0]), 0x3d9c8c),
    ...belfry,
  );
}

/** Three rows of houses between one street and the next. Every other block has a tower. */
function block(index: number): Shape[] {
  const random = createRandom(index + 20);
  return [SQUARE + 5, SQUARE + 16, TOWN - 6].flatMap((radius, row) => {
    const frontage = (radius - 4) * BLOCK * RADIANS - ROAD_WIDTH - 1.5;
    const count = Math.round(frontage / 6.5);
    return Array.from({ length: count }, (_, plot) => {
      const bearing = BLOCK * index + ((plot + 0.5) / count - 0.5) * (frontage / (radius - 4) / RADIANS);
      const building =
        index % 2 && row === 1 && plot === 1
          ? tower(6.5, index === 5 ? 30 : random(16, 21))
          : house(frontage / count - 0.3, random(7, 9), Math.floor(random(2.3, 4.2) - row / 2), random);
      return place(building, onGround(polar(radius, bearing)), bearing + 180);
    });
  });
}

/** A sagging string of pennants, which runs along +Z from the top of the maypole to the houses. */
function pennants(hex: number): Shape {
  const PENNANTS = 44;
  const at = (step: number, below = 0): Vec3 => {
    const share = step / PENNANTS;
    return [0, 7.5 + (MAYPOLE - 8.5) * (1 - share) ** 2 - below, (SQUARE + 1.5) * share];
  };
  const flags = Array.from({ length: PENNANTS }, (_, step) =>
    paint(cloth(at(step), at(step + 0.5, 0.9), at(step + 1)), step % 2 ? hex : 0xffffff),
  );
  return join(...flags);
}

function maypole(): Shape {
  const stripes = Array.from({ length: MAYPOLE }, (_, y) =>
    paint(loft(8, [y, 0.35], [y + 1, 0.35]), y % 2 ? GUILDS[0] : 0xffffff),
  );
  return join(
    paint(loft(12, [0, 2.6], [0.4, 2.6], [0.4, 1.8], [0.8, 1.8], [0.8, 0]), STONE),
    paint(loft(8, [MAYPOLE - 0.2, 0], [MAYPOLE + 0.7, 0.8], [MAYPOLE + 2, 0]), 0xffc83d),
    ...stripes,
  );
}

export function createTown(): Shape {
  const blocks = Array.from({ length: 360 / BLOCK }, (_, index) => block(index));
  return join(place(maypole(), onGround([0, 0])), ...blocks.flat());
}

/** Two strings go to each block. */
export function createBunting(): Shape {
  const strings = Array.from({ length: 720 / BLOCK }, (_, index) =>
    place(
      pennants(GUILDS[index % GUILDS.length]),
      onGround([0, 0]),
      BLOCK * (Math.floor(index / 2) + (index % 2 ? 0.22 : -0.22)),
    ),
  );
  return join(...strings);
}
