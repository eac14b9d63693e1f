// What the runner can ask of a page. A page holds one version of the festival.
import { HEIGHT, type View, WIDTH } from '../../layout.ts';
import { probeDevice } from '../../page/probe-device.ts';
import { type Turn, takeTurn } from '../../page/take-turn.ts';
import type { Scene, Setup } from './scene.ts';

let scene: Scene;

const commands = {
  probeDevice,

  async start(setup: Setup): Promise<void> {
    const { start } = await (setup.version === 'three' ? import('./three.ts') : import('./rigstage.ts'));
    scene = await start(setup);
  },

  /** Leaves no shader to compile and no impostor to bake in this view, and uploads its picture. */
  async prepare(view: View): Promise<void> {
    await (scene.settle ?? scene.draw)(view);
    const canvas = new OffscreenCanvas(WIDTH, HEIGHT);
    const picture = await scene.picture(view, { width: WIDTH, height: HEIGHT });
    canvas.getContext('2d', { willReadFrequently: true })?.putImageData(picture, 0, 0);
    await fetch('/', { method: 'POST', body: await canvas.convertToBlob() });
  },

  takeTurn: (views: readonly View[], budget: number): Promise<Turn> => takeTurn(scene, views, budget),
};

export type Commands = typeof commands;

Object.assign(window, { commands });
