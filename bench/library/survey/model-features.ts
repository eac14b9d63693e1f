import { createDancer, createRobot } from 'rigstage/figures';
import { writeGlb } from 'rigstage/formats';
import type { Feature } from './feature.ts';
import { ball, chain, several, solid } from './rigs.ts';

const MESH = { size: 50_000, unit: 'triangles' };

export const MODEL_FEATURES: Feature[] = [
  {
    title: 'Load a GLB',
    ...MESH,
    async prepare({ stage, keep }, size) {
      const file = new File([(await writeGlb(ball(size))).bytes], 'ball.glb');
      return async () => stage.addCrowd(keep(await stage.load(file)));
    },
  },
  {
    title: 'Add a rig',
    ...MESH,
    async prepare({ add }, size) {
      const rig = ball(size);
      return () => add(rig);
    },
  },
  {
    title: 'Add different models',
    size: 10,
    unit: 'robots',
    async prepare({ add }, size) {
      const rigs = several(size, createRobot);
      return () => Promise.all(rigs.map((rig) => add(rig)));
    },
  },
  {
    title: 'Dispose of models',
    size: 50,
    unit: 'boxes',
    async prepare({ add }, size) {
      const crowds = await Promise.all(several(size, () => add(solid())));
      return () => crowds.map(({ model }) => model.dispose());
    },
  },
  {
    title: 'Start the back end again',
    size: 20,
    unit: 'models',
    async prepare({ stage, backend, add }, size) {
      await Promise.all(several(size, () => add(solid(), { count: 100 })));
      return () => stage.setBackend(backend);
    },
  },
  {
    title: 'Change a colour',
    ...MESH,
    async prepare({ add }, size) {
      const { model } = await add(ball(size));
      return () => model.setMaterial({ color: [1, 0, 0] });
    },
  },
  {
    title: 'Change one track',
    size: 100,
    unit: 'joints',
    async prepare({ add }, size) {
      const { model } = await add(chain(size));
      const edit = (): Promise<void> => {
        const [clip] = model.toRig().clips;
        const track = { ...clip.tracks[0], values: clip.tracks[0].values.map((value) => -value) };
        return model.update({ ...model.toRig(), clips: [{ ...clip, tracks: clip.tracks.with(0, track) }] });
      };
      await edit();
      return edit;
    },
  },
  {
    title: 'Attach models together',
    size: 10,
    unit: 'boxes',
    async prepare({ stage, add, keep }, size) {
      const [crowd, box] = [await add(createDancer(), { count: 100 }), keep(await stage.addModel(solid()))];
      return () => Promise.all(several(size, (index) => crowd.attach(box, index % 20)));
    },
  },
  {
    title: 'First pick of a mesh',
    ...MESH,
    isSeen: true,
    async prepare({ stage, add }, size) {
      await add(ball(size));
      const [x, y] = stage.project([0, 0, 0]) ?? [0, 0];
      return () => stage.pick(x, y);
    },
  },
];
