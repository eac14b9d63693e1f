import type { Crowd, MemberValues, Stage } from 'rigstage';
import { RUNNING, WALKING } from './art/clips.ts';
import { createVillager } from './art/villager.ts';
import { GROUND, type Point, toPath } from './map.ts';
import { type Festival, OUTFITS, planFestival } from './people.ts';
import { placesAround, route } from './routes.ts';

const SELECTED = 'white';

/** One crowd, and all that it is told to do. After each order, the GPU moves it with no more work for the page. */
export class Villagers {
  selected: Uint32Array = new Uint32Array();

  private constructor(
    readonly crowd: Crowd,
    private readonly festival: Festival,
  ) {
    crowd.on('arrive', (members) => {
      crowd.setAll({ speed: 1 }, { members });
      crowd.play('Cheer', { members, fade: 0.3 });
    });
  }

  static async add(stage: Stage, count: number): Promise<Villagers> {
    const festival = planFestival(count);
    const { people } = festival;
    const colors: MemberValues['colors'] = Object.fromEntries(
      (['Tunic', 'Skin', 'Hair'] as const).map((name) => [
        name,
        people.flatMap(({ colors }) => colors[name]),
      ]),
    );
    const parts = Object.fromEntries(
      OUTFITS.flat().map((name) => [name, people.map(({ outfit }) => outfit.includes(name))]),
    );
    const scales = people.flatMap(({ scale }) => [scale, scale, scale]);
    const model = await stage.addModel(createVillager());
    const crowd = await stage.addCrowd(model, { count, colors, parts, scales });
    const villagers = new Villagers(crowd, festival);
    await Promise.all([crowd.setGround(GROUND), villagers.reset()]);
    return villagers;
  }

  /** Puts everyone where the festival began. */
  async reset(): Promise<void> {
    const { crowd, festival } = this;
    this.select(new Uint32Array());
    crowd.play('Walk');
    for (const { members, speed } of festival.processions)
      for (const [i, member] of members.entries())
        crowd.setMember(member, { speed: speed[i] / WALKING / festival.people[member].scale });
    for (const { member, place, heading, clip } of festival.onlookers)
      crowd.setMember(member, {
        position: [place[0], 0, place[1]],
        heading,
        speed: 1,
        clip,
      });
    await Promise.all(
      festival.processions.map(({ loop, ...options }) =>
        crowd.follow(toPath(loop), { ...options, loop: true, radius: 30 }),
      ),
    );
  }

  select(members: Uint32Array): void {
    const { crowd, festival } = this;
    for (const member of this.selected) crowd.setMember(member, { colors: festival.people[member].colors });
    crowd.setAll({ colors: { Tunic: SELECTED } }, { members });
    this.selected = members;
  }

  /** Those who are selected run to a spot, and gather around it. */
  async send(spot: Point): Promise<void> {
    const { crowd, selected: members } = this;
    const positions = await crowd.readPositions();
    const paths = placesAround(spot, members.length).map((place, index) => {
      const at = 3 * members[index];
      return toPath(route([positions[at], positions[at + 2]], place, Math.random() - 0.5));
    });
    crowd.setAll({ speed: 1 }, { members });
    crowd.play('Run', { members, fade: 0.3 });
    const speed = Array.from(members, (member) => RUNNING * this.festival.people[member].scale);
    await crowd.follow(paths, { members, speed, radius: 6 });
  }
}
