import type { Crowd, CrowdOptions, Rig, Stage } from 'rigstage';
import { createLand, createSea } from './art/ground.ts';
import { createBoat, createCloud, createOak, createPine, createWindmill } from './art/props.ts';
import { createRandom } from './art/random.ts';
import { toMesh, toRig } from './art/shapes.ts';
import { createBunting, createTown } from './art/town.ts';
import {
  BLOCK,
  coast,
  distanceToRoad,
  heightAt,
  onGround,
  polar,
  REACH,
  ROAD_WIDTH,
  TOWN,
  toPath,
} from './map.ts';

const SHADOWLESS = { castShadow: false, receiveShadow: false };
/** Around the island. There is a boat for each corner. */
const VOYAGE = Array.from({ length: 15 }, (_, leg) => polar(coast(24 * leg) + 50, 24 * leg));

/** Woods in patches between two heights, clear of the town, the fields and the roads. */
function plant(seed: number, lowest: number, highest: number): CrowdOptions {
  const random = createRandom(seed);
  const places = Array.from({ length: 7000 }, () => [random(TOWN + 5, REACH), random(0, 360)])
    .filter(([, bearing]) => Math.abs((bearing % (2 * BLOCK)) - BLOCK) > 13)
    .map(([radius, bearing]) => polar(radius, bearing))
    .filter(([x, z]) => Math.sin(x / 15) * Math.sin(z / 13) > random(-0.2, 1.2))
    .filter((place) => heightAt(...place) > lowest && heightAt(...place) < highest)
    .filter((place) => distanceToRoad(place) > ROAD_WIDTH + 2);
  return {
    positions: places.flatMap(onGround),
    headings: places.map(() => random(0, 360)),
    scales: places.flatMap(() => Array(3).fill(random(0.7, 1.35))),
    tints: places.flatMap(() => [random(0.8, 1), random(0.88, 1), random(0.6, 1)]),
  };
}

function scatterClouds(): CrowdOptions {
  const random = createRandom(6);
  const bearings = Array.from({ length: 26 }, (_, cloud) => 14 * cloud + random(0, 10));
  return {
    positions: bearings.flatMap((bearing) =>
      polar(random(600, 1100), bearing).toSpliced(1, 0, random(50, 190)),
    ),
    headings: bearings.map((bearing) => bearing + random(60, 120)),
    scales: bearings.flatMap(() => Array(3).fill(random(0.9, 1.9))),
  };
}

/** Each is the rig and the options of one crowd. */
export async function planScenery(): Promise<Record<string, readonly [Rig, CrowdOptions?]>> {
  const hilltops = [polar(118, 212), polar(116, 142), polar(114, 286)];
  return {
    land: [await createLand()],
    sea: [createSea(), SHADOWLESS],
    town: [toRig('Town', toMesh(createTown()))],
    bunting: [toRig('Bunting', toMesh(createBunting()), { unlit: true })],
    oaks: [createOak(), plant(1, 2.7, 18)],
    pines: [createPine(), plant(2, 13, 36)],
    windmills: [createWindmill(), { positions: hilltops.flatMap(onGround), headings: [30, 20, 40] }],
    boats: [createBoat(), { positions: toPath(VOYAGE), ...SHADOWLESS }],
    clouds: [createCloud(), { ...scatterClouds(), ...SHADOWLESS }],
  };
}

export async function addScenery(stage: Stage): Promise<Record<string, Crowd>> {
  const crowds: Record<string, Crowd> = {};
  await Promise.all(
    Object.entries(await planScenery()).map(async ([name, [rig, options]]) => {
      crowds[name] = await stage.addCrowd(await stage.addModel(rig), options);
    }),
  );
  return crowds;
}

export async function setSail(boats: Crowd): Promise<void> {
  const random = createRandom(7);
  const each = (from: number, to: number): number[] => VOYAGE.map(() => random(from, to));
  const options = {
    speed: each(2, 4),
    offsets: each(-22, 22),
    distances: each(0, 70).map((lag, boat) => 105 * boat + lag),
  };
  await boats.follow(toPath(VOYAGE), { ...options, loop: true, radius: 90 });
}
