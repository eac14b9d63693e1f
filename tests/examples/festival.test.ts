import * as three from 'three';
import { expect, test } from 'vitest';
import { RUNNING, WALKING } from '../../examples/festival/art/clips.ts';
import { createRandom } from '../../examples/festival/art/random.ts';
import { toMesh } from '../../examples/festival/art/shapes.ts';
import { createTown } from '../../examples/festival/art/town.ts';
import { createVillager } from '../../examples/festival/art/villager.ts';
import { heightAt, polar } from '../../examples/festival/map.ts';
import { planFestival } from '../../examples/festival/people.ts';
import { placesAround, route } from '../../examples/festival/routes.ts';
import { samplePose, worldMatrices } from '../../src/rig/sample/sample-pose.ts';

test.each([
  ['Walk', WALKING, 0.5],
  ['Run', RUNNING, 0.2],
])('in %s, a planted sole stays level on one spot of the ground, to a centimetre', (name, speed, contact) => {
  const rig = createVillager();
  const clip = rig.clips.find((clip) => clip.name === name);
  const foot = rig.joints.findIndex(({ name }) => name === 'LeftFoot');
  const { positions } = rig.parts.find(({ joint }) => joint === foot).mesh;
  const soles = Array.from({ length: 21 }, (_, step) => {
    const time = (step / 20) * contact * clip.duration;
    const matrix = new three.Matrix4().fromArray(
      worldMatrices(rig, samplePose(rig, [{ clip, time, weight: 1 }]))[foot],
    );
    const posed = new three.BufferAttribute(positions.slice(), 3).applyMatrix4(matrix);
    return new three.Box3().setFromBufferAttribute(posed).min.add({ x: 0, y: 0, z: speed * time });
  });
  expect(Math.max(...soles.map((sole) => sole.distanceTo(soles[0].clone().setY(0))))).toBeLessThan(0.01);
});

test.each([0, 1, 12, 2000])('each of %i people has one place in the festival', (count) => {
  const { people, processions, onlookers } = planFestival(count);
  const placed = [...processions.flatMap(({ members }) => members), ...onlookers.map(({ member }) => member)];
  expect([people.length, placed.toSorted((a, b) => a - b)]).toEqual([count, [...Array(count).keys()]]);
});

test('routes end on dry land, and go through no house', () => {
  const { positions, indices } = toMesh(createTown());
  const geometry = new three.BufferGeometry().setIndex([...indices]);
  const town = new three.Mesh(geometry.setAttribute('position', new three.BufferAttribute(positions, 3)));
  const atChest = ([x, z]) => new three.Vector3(x, heightAt(x, z) + 1, z);
  const random = createRandom(1);
  const anywhere = () => placesAround(polar(random(0, 230), random(0, 360)), 1)[0];
  const walls = [];
  for (let trip = 0; trip < 150; trip++) {
    const [from, to] = [anywhere(), anywhere()];
    const corners = [from, ...route(from, to, random(-0.5, 0.5))].map(atChest);
    expect(corners.at(-1)).toEqual(atChest(to));
    expect(heightAt(...to)).toBeGreaterThan(0);
    for (let leg = 1; leg < corners.length; leg++) {
      const way = corners[leg].clone().sub(corners[leg - 1]);
      const ray = new three.Raycaster(corners[leg - 1], way.clone().normalize(), 0, way.length());
      // A route across the square may pass through the maypole.
      walls.push(
        ...ray
          .intersectObject(town)
          .map(({ point }) => [trip, ...point])
          .filter(([, x, , z]) => Math.hypot(x, z) > 3),
      );
    }
  }
  expect(walls).toEqual([]);
});
