import { type Crowd, type CrowdOptions, createMaterial, type Rig, type Stage } from 'rigstage';
import { createLand, createSea } from './art/ground.ts';
import { createBoat, createCloud, createOak, createPine, createWindmill, toRig } from './art/props.ts';
import { createRandom } from './art/random.ts';
import { HAZE } from './art/sky.ts';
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

const SUN = {
  type: 'directional',
  direction: [-0.8, -0.7, -0.35],
  color: '#ffecc8',
  intensity: 0.95,
} as const;
const FOG = { near: 250, far: 1900, color: HAZE };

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

/** Gives the crowds that a tap can land on. */
export async function addScenery(stage: Stage): Promise<Crowd[]> {
  stage.setBackground(HAZE);
  stage.setFog(FOG);
  stage.setLights({ ambient: '#a3abc4', lights: [SUN] });

  const add = async (rig: Rig, options?: CrowdOptions): Promise<Crowd> =>
    stage.addCrowd(await stage.addModel(rig), options);
  const hilltops = [polar(118, 212), polar(116, 142), polar(114, 286)];
  const [land, town, boats] = await Promise.all([
    createLand().then(add),
    add(toRig('Town', createTown())),
    add(createBoat(), { count: 12 }),
    add(createSea()),
    add(toRig('Bunting', createBunting(), createMaterial({ unlit: true }))),
    add(createOak(), plant(1, 2.7, 18)),
    add(createPine(), plant(2, 13, 36)),
    add(createWindmill(), { positions: hilltops.flatMap(onGround), headings: [30, 20, 40] }),
    add(createCloud(), scatterClouds()),
  ]);

  const random = createRandom(7);
  const each = (from: number, to: number): number[] =>
    Array.from({ length: boats.count }, () => random(from, to));
  const voyage = Array.from({ length: 20 }, (_, leg) => polar(coast(18 * leg) + 45, 18 * leg));
  await boats.follow(toPath(voyage), {
    loop: true,
    radius: 90,
    speed: each(2, 4),
    offsets: each(-22, 22),
    distances: each(0, 1500),
  });
  return [land, town];
}
