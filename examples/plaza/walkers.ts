import { type CrowdMesh, createCrowdMesh } from 'rigstage/three';
import { WALKING } from '../festival/art/clips.ts';
import { createRandom, oneOf } from '../festival/art/random.ts';
import { rgb } from '../festival/art/shapes.ts';
import { createVillager } from '../festival/art/villager.ts';
import { INNER, OUTER } from './level.ts';

const TUNICS = [0xd8483a, 0x2e9e7a, 0x3b7fc4, 0xf0a22e, 0x8a5aa8, 0xf1e6cf].map(rgb);
const SKINS = [0xf9d5b8, 0xd9a06f, 0xb57a4c, 0x86532f].map(rgb);
const EXTRAS = ['Hat', 'Cap', 'Skirt', 'Basket', 'Drum', 'Flag'];
const OUTFITS = [['Cap'], ['Hat'], ['Skirt'], ['Skirt', 'Hat', 'Basket'], ['Drum'], []];
const [LANES, CORNERS] = [12, 16];

const radiusOf = (member: number): number => INNER + ((OUTER - INNER) * ((member % LANES) + 0.5)) / LANES;

/** A member's way round the fountain, from the first corner after `angle`. Lanes go opposite ways in threes. */
function loopOf(member: number, angle: number): number[] {
  const [radius, way] = [radiusOf(member), member % 6 < 3 ? 1 : -1];
  return Array.from({ length: CORNERS }, (_, corner) => {
    const at = angle + (way * 2 * Math.PI * (corner + 1)) / CORNERS;
    return [radius * Math.sin(at), 0, radius * Math.cos(at)];
  }).flat();
}

/** Villagers who stroll round the fountain. */
export class Walkers {
  readonly #waving = new Set<number>();

  private constructor(readonly crowd: CrowdMesh) {}

  static async create(renderer: Parameters<typeof createCrowdMesh>[0], count: number): Promise<Walkers> {
    const random = createRandom(3);
    const members = Array.from({ length: count }, (_, member) => member);
    const outfits = members.map(() => oneOf(OUTFITS, random));
    const crowd = await createCrowdMesh(renderer, createVillager(), {
      count,
      clip: 'Walk',
      castShadow: true,
      receiveShadow: true,
      colors: {
        Tunic: members.flatMap(() => oneOf(TUNICS, random)),
        Skin: members.flatMap(() => oneOf(SKINS, random)),
      },
      parts: Object.fromEntries(EXTRAS.map((name) => [name, outfits.map((worn) => worn.includes(name))])),
    });
    // Those in one lane are spread evenly, give or take a third of the gap.
    const share = (member: number): number => (member + LANES * random(0, 0.66)) / count;
    await crowd.follow(
      members.map((member) => loopOf(member, member % LANES)),
      {
        loop: true,
        speed: WALKING,
        radius: OUTER,
        distances: members.map((member) => 2 * Math.PI * radiusOf(member) * share(member)),
      },
    );
    return new Walkers(crowd);
  }

  /** Has a member stop and wave towards a point, or walk on. Tells whether it now waves. */
  async toggle(member: number, towards: { x: number; z: number }): Promise<boolean> {
    const { crowd } = this;
    const members = [member];
    const [x, y, z] = await crowd.readPositions({ first: member, count: 1 });
    if (this.#waving.delete(member)) {
      crowd.setMember(member, { scale: 1 });
      crowd.play('Walk', { members, fade: 0.3 });
      await crowd.follow(loopOf(member, Math.atan2(x, z)), {
        members,
        loop: true,
        speed: WALKING,
        radius: OUTER,
      });
      return false;
    }
    this.#waving.add(member);
    const heading = (Math.atan2(towards.x - x, towards.z - z) * 180) / Math.PI;
    crowd.setMember(member, { position: [x, y, z], heading, scale: 1.6 });
    crowd.play('Wave', { members, fade: 0.3 });
    return true;
  }
}
