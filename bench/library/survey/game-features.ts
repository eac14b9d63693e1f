// Movement, members that differ and motion from elsewhere: the same calls on a stage and in a three.js scene.
import type { Crowd, Rig } from 'rigstage';
import { createDancer, createRobot } from 'rigstage/figures';
import { writeGlb } from 'rigstage/formats';
import type { CrowdBench, Feature } from './feature.ts';
import { several } from './rigs.ts';

type Members = Omit<Crowd, 'remove' | 'attach'>;

const LAP = [-60, 0, -60, 60, 0, -60, 60, 0, 60, 0, 0, 20, -60, 0, 60];

/** The robot, with a name for each material. */
function dressed(): Rig {
  const robot = createRobot();
  const parts = robot.parts.map((part, index) => ({
    ...part,
    material: { ...part.material, name: index % 2 ? 'Coat' : 'Trim' },
  }));
  return { ...robot, parts };
}

/** `prepare` gets a walking crowd, and gives the work to time. */
function onCrowd(
  title: string,
  prepare: (crowd: Members, bench: CrowdBench) => (() => unknown) | Promise<() => unknown>,
  size = 10_000,
): Feature<CrowdBench> {
  return {
    title,
    size,
    unit: 'members',
    prepare: async (bench, count) => prepare(await bench.add(dressed(), { count, clip: 'Walk' }), bench),
  };
}

const followLap = ({ count }: Members): Parameters<Crowd['follow']> => [
  LAP,
  {
    loop: true,
    speed: several(count, (member) => 1 + (member % 7) / 7),
    offsets: several(count, (member) => (member % 9) - 4),
    distances: several(count, (member) => (member * 0.37) % 400),
  },
];

export const GAME_FEATURES: Feature<CrowdBench>[] = [
  {
    title: 'Add a model and its crowd',
    size: 10_000,
    unit: 'members',
    prepare: async (bench, count) => () => bench.add(dressed(), { count, clip: 'Walk' }),
  },
  onCrowd('Follow one path', (crowd) => {
    const order = followLap(crowd);
    return () => crowd.follow(...order);
  }),
  onCrowd('Follow a path each', (crowd) => {
    const paths = several(crowd.count, (member) => LAP.map((value) => value + (member % 50)));
    return () => crowd.follow(paths, { speed: 1.5 });
  }),
  onCrowd('A later frame of members on a path', async (crowd) => {
    await crowd.follow(...followLap(crowd));
    await crowd.blend(['Idle', 'Walk']);
    return () => {};
  }),
  onCrowd('Read the positions of members on a path', async (crowd) => {
    await crowd.follow(...followLap(crowd));
    return () => crowd.readPositions();
  }),
  onCrowd('Stand on a height field', (crowd) => {
    const heights = new Float32Array(257 * 257).map((_, at) => Math.sin(at));
    return () => crowd.setGround({ heights, min: [-400, -400], max: [400, 400] });
  }),
  onCrowd('Blend by speed', (crowd) => () => crowd.blend(['Idle', 'Walk'], { fade: 0.3 })),
  onCrowd('Play a layer once, on every third', (crowd) => {
    const members = several(Math.floor(crowd.count / 3), (index) => 3 * index);
    return () => crowd.play('Dance', { from: 'Spine', oneShot: true, fade: 0.2, members });
  }),
  onCrowd('Move by the root', (crowd) => () => crowd.play('Dance', { rootMotion: 'move' })),
  onCrowd('Hear of footsteps', (crowd, { seek }) => async () => {
    await Promise.all([new Promise((resolve) => crowd.onMarker('Walk', [0.1, 0.6], resolve)), seek(1)]);
  }),
  onCrowd('Colour and dress all', (crowd) => {
    const colors = { Coat: new Float32Array(3 * crowd.count).map((_, at) => (at % 11) / 10) };
    const parts = { Tuft: several(crowd.count, (member) => member % 3 > 0) };
    return () => crowd.set({ colors, parts });
  }),
  onCrowd(
    'Colour members one by one',
    (crowd) => () => several(crowd.count, (member) => crowd.setMember(member, { colors: { Coat: 'teal' } })),
    1000,
  ),
  onCrowd('Remove a hundredth one by one, and add them again', (crowd) => async () => {
    const some = crowd.count / 100;
    several(some, (index) => crowd.removeMember(100 * index));
    await Promise.all(several(some, (index) => crowd.addMember({ position: [index, 0, 0] })));
  }),
  onCrowd(
    'Grow by a hundredth, one by one',
    (crowd) => () =>
      Promise.all(several(crowd.count / 100, (index) => crowd.addMember({ position: [index, 0, 0] }))),
  ),
  {
    title: "Load another skeleton's clips",
    size: 10,
    unit: 'clips',
    async prepare({ add }, size) {
      const { joints, clips, ...dancer } = createDancer();
      const longer = joints.map((joint) => {
        const [x, y, z] = joint.translation;
        return { ...joint, name: `mixamorig:${joint.name}`, translation: [x, 1.2 * y, z] as const };
      });
      const dances = several(size, (index) => ({ ...clips[2], name: `Dance ${index}` }));
      const { bytes } = await writeGlb({ ...dancer, joints: longer, clips: dances });
      const { model } = await add(createRobot());
      return () => model.loadClips(new File([bytes], 'dances.glb'));
    },
  },
];
