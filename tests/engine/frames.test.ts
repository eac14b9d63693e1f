import { expect, test } from 'vitest';
import { eventually } from './eventually.ts';
import { figure } from './rigs.ts';
import { useStage } from './stages.ts';

const view = useStage({ backend: 'webgl2' });

test("`time` follows each call at once, and agrees with the host's clock", async () => {
  const { stage } = view;
  const sought = stage.seek(5);
  expect(stage.time).toBe(5);
  await Promise.all([sought, stage.snapshot({ time: 7 })]);
  expect(stage.time).toBe(7);
  stage.play();
  await eventually(() => stage.time).toBeGreaterThan(7.05);
  stage.pause();
  const { time } = await stage.stats();
  expect([stage.time, time > 7]).toEqual([time, true]);
});

test('each frame is told with its time, until nobody listens', async () => {
  const { stage } = view;
  await view.add(figure());
  await stage.settled();
  const frames = [];
  const stop = stage.on('frame', (frame) => frames.push(frame));
  await stage.seek(2);
  await stage.seek(2.5);
  stop();
  await stage.seek(3);
  expect(frames).toEqual([
    { time: 2, delta: 0 },
    { time: 2.5, delta: 0.5 },
  ]);
});
