import type { Crowd, Stage } from 'rigstage';
import { RUNNING } from './art/clips.ts';
import { createVillager } from './art/villager.ts';
import { distance, GROUND, type Point, toPath } from './map.ts';
import { type Festival, OUTFITS, planFestival } from './people.ts';
import { placesAround, route } from './routes.ts';

/** Blended by each member's own speed, so that nobody's feet slide. */
const GAITS = ['Idle', 'Walk', 'Run'];
/** A gesture plays once, from the waist up, and the legs carry on. */
const GESTURE = { from: 'Spine', oneShot: true, fade: 0.25 };
/** Metres a second at which a cheer spreads. */
const CHEER_SPEED = 35;

/** One crowd, and all that it is told to do. After each order, the GPU moves it with no more work for the page. */
export class Villagers {
  selected: Uint32Array = new Uint32Array();

  private constructor(
    private readonly stage: Stage,
    readonly crowd: Crowd,
    private readonly festival: Festival,
  ) {
    crowd.on('arrive', (members) => crowd.play('Cheer', { members, oneShot: true, fade: 0.25 }));
  }

  static async add(stage: Stage, count: number): Promise<Villagers> {
    const festival = planFestival(count);
    const { people } = festival;
    const crowd = await stage.addCrowd(await stage.addModel(createVillager()), {
      count,
      scales: people.flatMap(({ scale }) => [scale, scale, scale]),
      colors: {
        Tunic: people.flatMap(({ colors }) => colors.Tunic),
        Skin: people.flatMap(({ colors }) => colors.Skin),
        Hair: people.flatMap(({ colors }) => colors.Hair),
      },
      parts: Object.fromEntries(
        OUTFITS.flat().map((part) => [part, people.map(({ outfit }) => outfit.includes(part))]),
      ),
    });
    const villagers = new Villagers(stage, crowd, festival);
    await Promise.all([crowd.setGround(GROUND), villagers.reset()]);
    return villagers;
  }

  /** Puts everyone where the festival began. */
  async reset(): Promise<void> {
    const { crowd, festival } = this;
    for (const { member, place, heading, clip } of festival.onlookers)
      crowd.setMember(member, { position: [place[0], 0, place[1]], heading, clip });
    await Promise.all([
      ...festival.processions.map(({ loop, ...options }) =>
        crowd.follow(toPath(loop), { ...options, loop: true, radius: 30 }),
      ),
      crowd.blend(GAITS, { members: festival.processions.flatMap(({ members }) => members) }),
    ]);
  }

  /** They turn turquoise, and wave. */
  select(members: Uint32Array): void {
    const { crowd, festival } = this;
    if (this.selected.length > 0)
      crowd.set({ colors: { Tunic: festival.people.flatMap(({ colors }) => colors.Tunic) } });
    this.selected = members;
    if (members.length === 0) return;
    crowd.setAll({ colors: { Tunic: '#19f5d8' } }, { members });
    crowd.play('Wave', { ...GESTURE, members });
  }

  /** Those who are selected run to a spot, and gather around it. */
  async send(spot: Point): Promise<void> {
    const { crowd, festival, selected: members } = this;
    if (members.length === 0) return;
    const now = await this.locate();
    const paths = placesAround(spot, members.length).map((place, index) =>
      toPath(route(now[members[index]], place, Math.random() - 0.5)),
    );
    const speed = Array.from(members, (member) => RUNNING * festival.people[member].scale);
    await Promise.all([
      crowd.follow(paths, { members, speed, radius: 6 }),
      crowd.blend(GAITS, { members, fade: 0.25 }),
    ]);
  }

  /** A cheer goes out from a spot, in a ring. */
  async cheer(spot: Point): Promise<void> {
    const waiting = (await this.locate())
      .map((place, member) => ({ member, delay: distance(place, spot) / CHEER_SPEED }))
      .sort((a, b) => b.delay - a.delay);
    const start = this.stage.time;
    const stop = this.stage.on('frame', ({ time }) => {
      const due = waiting.splice(waiting.findLastIndex(({ delay }) => start + delay > time) + 1);
      this.crowd.play('Cheer', { ...GESTURE, members: due.map(({ member }) => member) });
      if (waiting.length === 0) stop();
    });
  }

  private async locate(): Promise<Point[]> {
    const positions = await this.crowd.readPositions();
    return this.festival.people.map((_, member) => [positions[3 * member], positions[3 * member + 2]]);
  }
}
