// A skinned mesh and a mixer for each villager. Each takes one draw, of only the parts that it wears, and plays one clip.
import * as three from 'three';
import { WALKING } from '../../../examples/festival/art/clips.ts';
import { createVillager } from '../../../examples/festival/art/villager.ts';
import { heightAt } from '../../../examples/festival/map.ts';
import { OUTFITS, type Person, planFestival } from '../../../examples/festival/people.ts';
import { type Figure, mergeFigure } from '../../page/figure/merge-figure.ts';
import { srgb, threeGeometry } from '../../page/three/three-mesh.ts';
import { threeClip, threeSkeleton } from '../../page/three/three-motion.ts';
import { dressed } from './dressed.ts';
import { placers } from './placers.ts';

/** Around a figure with a flag. */
const SPHERE = new three.Sphere(new three.Vector3(0, 1.2, 0), 1.4);

/** Shares all of its outfit's buffers but the colours. */
function dye(outfit: three.BufferGeometry, { batches }: Figure, person: Person): three.BufferGeometry {
  const own: Partial<Record<string, readonly number[]>> = person.colors;
  const colors = batches.flatMap(({ material, attributes }) => {
    const color = srgb(own[material.name ?? ''] ?? material.color).toArray();
    return Array.from(attributes.positions, (_, index) => color[index % 3]);
  });
  const geometry = new three.BufferGeometry().setIndex(outfit.index);
  geometry.attributes = { ...outfit.attributes };
  geometry.boundingSphere = SPHERE;
  return geometry.setAttribute('color', new three.Float32BufferAttribute(colors, 3));
}

/** Gives the function that moves them. */
export function addVillagers(scene: three.Scene, count: number): (time: number) => void {
  const festival = planFestival(count);
  const villager = createVillager();
  const material = new three.MeshStandardMaterial({ vertexColors: true });
  const outfits = OUTFITS.map((outfit) => {
    const figure = mergeFigure(dressed(villager, outfit));
    const { root } = threeSkeleton(figure);
    const clips = villager.clips.map((clip) => threeClip(villager, clip, root));
    return { figure, clips, geometry: threeGeometry(figure.batches, SPHERE) };
  });
  const gestures = new Map(festival.onlookers.map(({ member, clip }) => [member, clip]));
  const speeds = new Map(
    festival.processions.flatMap(({ members, speed }) =>
      members.map((member, index) => [member, speed[index]]),
    ),
  );

  const members = placers(festival).map((placeAt, member) => {
    const person = festival.people[member];
    const { figure, clips, geometry } = outfits[OUTFITS.indexOf(person.outfit)];
    const { root, skeleton } = threeSkeleton(figure);
    const mesh = new three.SkinnedMesh(dye(geometry, figure, person), material);
    Object.assign(mesh, { boundingSphere: SPHERE, castShadow: true, receiveShadow: true });
    mesh.bind(skeleton, new three.Matrix4());
    root.add(mesh).scale.setScalar(person.scale);
    scene.add(root);
    const mixer = new three.AnimationMixer(root);
    const clip = clips.find(({ name }) => name === (gestures.get(member) ?? 'Walk')) ?? clips[0];
    const action = mixer.clipAction(clip).play();
    action.time = Math.random() * clip.duration;
    action.timeScale = (speeds.get(member) ?? WALKING * person.scale) / (WALKING * person.scale);
    return { root, mixer, placeAt };
  });

  return (time) => {
    for (const { root, mixer, placeAt } of members) {
      const {
        place: [x, z],
        heading,
      } = placeAt(time);
      root.position.set(x, heightAt(x, z), z);
      root.rotation.y = three.MathUtils.degToRad(heading);
      mixer.update(time - mixer.time);
    }
  };
}
