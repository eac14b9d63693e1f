import 'rigstage/element';
import type { Rig } from 'rigstage';
import { createRobot } from 'rigstage/figures';
import type { Bench, Feature } from './feature.ts';
import { morphing, solid } from './rigs.ts';

/** The frame that ends every trial is all the work. */
function frameOf(title: string, size: number, rig: () => Rig, shadows = false): Feature {
  return {
    title,
    size,
    unit: 'members',
    isSeen: true,
    async prepare({ stage, add }, count) {
      stage.setShadows(shadows);
      await add(rig(), { count });
      await stage.settled();
      return () => {};
    },
  };
}

/** Resolves when a new element, which the page removes after the trial, has drawn its crowd. */
async function showElement({ backend }: Bench, count: number): Promise<HTMLElementTagNameMap['rig-stage']> {
  const element = document.createElement('rig-stage');
  Object.assign(element, { src: 'figure.glb', paused: true, backend, count });
  await new Promise((resolve, reject) => {
    element.addEventListener('load', resolve);
    element.addEventListener('error', ({ error }) => reject(error));
    document.querySelector('#view')?.after(element);
  });
  await element.stage?.seek(0);
  return element;
}

export const PICTURE_FEATURES: Feature[] = [
  frameOf('A frame with shadows', 50, createRobot, true),
  frameOf('A frame of morphs', 100, morphing),
  frameOf('A frame of blended boxes', 1000, () => solid(undefined, { alpha: 'blend', opacity: 0.5 })),
  {
    title: 'Snapshot',
    size: 200_000,
    unit: 'pixels',
    isSeen: true,
    async prepare({ stage, add }, pixels) {
      await add(createRobot());
      const side = Math.round(Math.sqrt(pixels));
      return () => stage.snapshot({ width: side, height: side });
    },
  },
  {
    title: 'Set an environment, and take it away',
    size: 200_000,
    unit: 'pixels',
    async prepare({ stage }, pixels) {
      const height = Math.round(Math.sqrt(pixels / 2));
      const header = `#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y ${height} +X ${2 * height}\n`;
      const file = new Blob([header, new Uint8Array(8 * height ** 2).map((_, at) => 120 + (at % 9))]);
      return async () => {
        await stage.setEnvironment(file);
        await stage.setEnvironment(null);
      };
    },
  },
  {
    title: 'The element: first frame',
    size: 50,
    unit: 'members',
    prepare: async (bench, count) => () => showElement(bench, count),
  },
  {
    title: 'The element: `count`',
    size: 50,
    unit: 'members',
    async prepare(bench, count) {
      const element = await showElement(bench, 1);
      return async () => {
        element.count = count;
        while (element.crowd?.count !== count) await new Promise((resolve) => setTimeout(resolve));
        await element.stage?.seek(0);
      };
    },
  },
];
