import {
  createCylinder,
  createJoint,
  createMaterial,
  createQuad,
  createTexture,
  loadPicture,
  type Material,
  type Mesh,
  type Rig,
} from 'rigstage';
import { PIPE, SKY } from './rules.ts';

export const TILE = { width: 6, count: 4 };

/** The left edge of a tile. One that has left the view leapfrogs the other three. */
export function placeTile(tile: number, viewLeft: number): number {
  const laps = Math.ceil((Math.floor(viewLeft / TILE.width) - tile) / TILE.count);
  return (tile + laps * TILE.count) * TILE.width;
}

async function paint(picture: URL, changes: Partial<Material>): Promise<Material> {
  return createMaterial({ texture: createTexture(await loadPicture(picture)), ...changes });
}

function createProp(name: string, pieces: [Mesh, Material][]): Rig {
  const parts = pieces.map(([mesh, material]) => ({ joint: 0, mesh, material }));
  return { name, joints: [createJoint(name, -1)], parts, clips: [] };
}

/** A JPEG landscape behind the pipes, and in front of them a PNG of turf, clear between its blades. */
export async function createTile(tile: number): Promise<Rig> {
  const [landscape, turf] = await Promise.all([
    paint(new URL(`../art/landscape-${tile}.jpg`, import.meta.url), { unlit: true }),
    paint(new URL('../art/turf.png', import.meta.url), { unlit: true, alpha: 'blend' }),
  ]);
  const { width } = TILE;
  return createProp(`Tile ${tile}`, [
    [createQuad({ width, height: SKY, center: [width / 2, SKY / 2, -3] }), landscape],
    [createQuad({ width, height: 2.5, center: [width / 2, 1.25, 3] }), turf],
  ]);
}

/** An upper and a lower pipe, around a gap at the origin. */
export async function createPipes(): Promise<Rig> {
  const metal = await paint(new URL('../art/pipe.png', import.meta.url), { specular: [0.5, 0.5, 0.5] });
  const rim = createMaterial({ color: [0.42, 0.8, 0.3], specular: metal.specular });
  const tube = (side: number, radius: number, from: number, height: number): Mesh =>
    createCylinder({ radius, height, center: [0, side * (PIPE.gap / 2 + from + height / 2), 0] });
  return createProp(
    'Pipes',
    [1, -1].flatMap((side) => [
      [tube(side, PIPE.width / 2 + 0.04, 0, 0.7), rim],
      [tube(side, PIPE.width / 2 - 0.08, 0.7, 10), metal],
    ]),
  );
}
