import { createRobot } from 'rigstage/figures';
import type { Feature } from './feature.ts';
import { several, solid } from './rigs.ts';

const MEMBERS = { size: 10_000, unit: 'members' };
const BYSTANDERS = { size: 50_000, unit: 'members' };

export const CROWD_FEATURES: Feature[] = [
  {
    title: 'Add a crowd',
    ...MEMBERS,
    async prepare({ stage, add }, count) {
      const { model } = await add(createRobot());
      return () => stage.addCrowd(model, { count });
    },
  },
  {
    title: 'Double the count',
    ...MEMBERS,
    async prepare({ add }, count) {
      const crowd = await add(createRobot(), { count: count / 2 });
      return () => crowd.setCount(count);
    },
  },
  {
    title: 'Add one figure beside a crowd',
    ...BYSTANDERS,
    async prepare({ stage, add }, count) {
      const { model } = await add(solid(), { count });
      return () => stage.addCrowd(model);
    },
  },
  {
    title: 'Remove ten figures beside a crowd',
    ...BYSTANDERS,
    async prepare({ stage, add }, count) {
      const small = await add(solid(), { count: 10 });
      await stage.addCrowd(small.model, { count });
      return () => small.remove();
    },
  },
  {
    title: 'Draw a frame that misses a crowd',
    ...BYSTANDERS,
    async prepare({ add }, count) {
      await add(solid(), { count });
      return () => {};
    },
  },
  {
    title: 'Fade to a clip',
    ...MEMBERS,
    async prepare({ add }, count) {
      const crowd = await add(createRobot(), { count });
      return () => crowd.play('Dance', { fade: 0.3 });
    },
  },
  {
    title: 'Glide, and hear of arrivals',
    ...MEMBERS,
    async prepare({ stage, add }, count) {
      const crowd = await add(createRobot(), { count });
      const goals = (await crowd.readPositions()).map((value, i) => value + Math.sin(i) - 2);
      return () => {
        crowd.glide(goals, { speed: 1, face: true });
        return Promise.all([new Promise((resolve) => crowd.on('arrive', resolve)), stage.seek(9)]);
      };
    },
  },
  {
    title: 'Tint members one by one',
    size: 1000,
    unit: 'members',
    async prepare({ add }, count) {
      const crowd = await add(createRobot(), { count });
      return () =>
        several(count, (member) => crowd.setMember(member, { tint: member % 2 ? 'gold' : 'teal' }));
    },
  },
  {
    title: 'Pick among members',
    ...MEMBERS,
    async prepare({ stage, add }, count) {
      await add(createRobot(), { count });
      stage.setCamera({ eye: [1, 4, 1.1], target: [1, 0, 1] });
      return () => stage.pick(80, 45);
    },
  },
  {
    title: 'Pick by rectangle',
    ...MEMBERS,
    async prepare({ stage, add }, count) {
      await add(createRobot(), { count });
      stage.setCamera({ eye: [1, 4, 1.1], target: [1, 0, 1] });
      return () => stage.pickRectangle([0, 0, 160, 90]);
    },
  },
  {
    title: 'Add crowds one by one',
    size: 100,
    unit: 'crowds',
    async prepare({ stage, add }, size) {
      const { model } = await add(solid());
      return async () => {
        for (let crowd = 0; crowd < size; crowd++) await stage.addCrowd(model, { positions: [crowd, 0, 0] });
      };
    },
  },
  {
    title: "Change every crowd's count",
    size: 100,
    unit: 'crowds',
    async prepare({ stage, add }, size) {
      const { model } = await add(solid());
      const crowds = await Promise.all(several(size, () => stage.addCrowd(model)));
      return () => Promise.all(crowds.map((crowd) => crowd.setCount(2)));
    },
  },
];
