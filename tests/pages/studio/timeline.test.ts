import { expect, test } from 'vitest';
import { eventually } from '../browser-page.ts';
import { field, measured, pick, press, type, useStudio } from './studio-page.ts';
import { toneWav } from './video-files.ts';

const openStudio = useStudio();

/** The course's figure, with keys at 0, 1 and 2 s of a 4 s clip for its first two joints. */
async function open() {
  const page = await openStudio('scene=arms', { draws: false, viewport: { width: 1100, height: 600 } });
  await page.evaluate(() => {
    const curve = {
      times: Float32Array.of(0, 1, 2),
      values: Float32Array.of(0, 90, 30),
      eases: Uint8Array.of(1, 1, 1),
    };
    const channels = [0, 1].map((joint) => ({ joint, property: 'angle', axis: [0, 0, 1], curve }));
    studio.editClip('prepare', (clip) => ({ ...clip, channels, duration: 4 }));
    studio.select([1]);
  });
  // With no loop set, the range in the ruler spans the clip.
  const range = await page.locator('.loop').boundingBox();
  const x = (time) => range.x + (range.width * time) / 4;
  const middle = async (locator) => {
    const { y, height } = await locator.boundingBox();
    return y + height / 2;
  };
  return {
    page,
    x,
    rowY: (name) => middle(page.locator('.sheet .line', { hasText: name })),
    rulerY: range.y + 20,
    read: (get) => page.evaluate(get),
    times: () => page.evaluate(() => studio.clip.value.channels.map(({ curve }) => [...curve.times])),
    press: (...keys) => press(page, ...keys),
    async drag(from, to, beforeRelease = undefined) {
      await page.mouse.move(...from);
      await page.mouse.down();
      await page.mouse.move(...to, { steps: 2 });
      await beforeRelease?.();
      await page.mouse.up();
    },
  };
}

test('keys are moved, scaled, copied and shaped, by mouse and by keyboard', async () => {
  const { page, x, rowY, rulerY, read, times, press, drag } = await open();
  const [upper, fore, summary] = [
    await rowY('Left upper arm'),
    await rowY('Left forearm'),
    await rowY('All keys'),
  ];
  const FIRST = [
    [0, 1, 2],
    [0, 1, 2],
  ];

  await drag([x(0.2), rulerY], [x(1.505), rulerY]);
  expect(await read(() => studio.playhead.value)).toBeCloseTo(1.5, 9);

  await drag([x(1), upper], [x(3), upper]);
  expect(await times()).toEqual([
    [0, 2, 3],
    [0, 1, 2],
  ]);
  expect(await read(() => studio.selection.value)).toEqual([0]);
  await press('Control+z');
  expect(await times()).toEqual(FIRST);
  await drag([x(1), summary], [x(2), summary], async () => {
    expect(await times()).toEqual([
      [0, 2],
      [0, 2],
    ]);
    await press('Escape');
  });
  expect([await times(), await read(() => studio.history.undoLabel.value)]).toEqual([FIRST, 'prepare']);

  await drag([x(2.5), upper], [x(0.5), fore]);
  expect(await read(() => studio.selection.value.toSorted())).toEqual([0, 1]);
  await drag([x(2) + 13, summary], [x(2.5) + 13, summary]);
  expect(await times()).toEqual([
    [0, 1, 2.5],
    [0, 1, 2.5],
  ]);
  await press('Control+c', 'Delete');
  expect(await times()).toEqual([[0], [0]]);
  await press('Control+v');
  expect(await times()).toEqual([
    [0, 1.5, 3],
    [0, 1.5, 3],
  ]);

  await press('ArrowDown', 'ArrowUp', 'Shift+ArrowRight', 'Enter', 'Alt+ArrowRight');
  expect((await times()).map((own) => own[2])).toEqual([Math.fround(91 / 30), 3]);
  await press('Shift+ArrowLeft', 'Enter');
  await page.getByLabel('Easing').selectOption('Smooth');
  expect(await read(() => studio.clip.value.channels.map(({ curve }) => curve.eases[1]))).toEqual([3, 1]);

  // The plot fits the curve, from 0° to 90°, with 12 pixels to spare above and below.
  await page.getByRole('radio', { name: 'Curves' }).click();
  await measured(page);
  const plot = await page.locator('.plot').boundingBox();
  const y = (degrees) => plot.y + 12 + (Math.floor(plot.height) - 24) * (1 - degrees / 90);
  await drag([x(1.5) + 44, y(90)], [x(2), y(45)]);
  const slopes = await read(() => [...studio.clip.value.channels[0].curve.slopes.slice(2, 4)]);
  for (const slope of slopes) expect(Math.abs(slope + 90)).toBeLessThan(4);
  await press('Control+z');
  await drag([x(1.5), y(90)], [x(1), y(45)]);
  const [time, value] = await read(() =>
    ['times', 'values'].map((list) => studio.clip.value.channels[0].curve[list][1]),
  );
  expect([time, value]).toEqual([1, expect.closeTo(45, -0.6)]);
});

test('music sets the pace through a loop, a bad file leaves it be, and clips come and go', async () => {
  const { page, x, rulerY, rowY, read, times, press, drag } = await open();
  await page.evaluate(() => {
    // The test turns the audio clock by hand, and notes what is cued.
    Object.assign(window, { heard: 0, cues: [] });
    Object.defineProperty(BaseAudioContext.prototype, 'currentTime', { get: () => heard });
    AudioContext.prototype.getOutputTimestamp = () => ({ contextTime: heard, performanceTime: 0 });
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function (...cue) {
      cues.push([...cue, this.playbackRate.value]);
      start.apply(this, cue);
    };
  });
  const give = (button, name, buffer) =>
    pick(page, () => page.getByRole('button', { name: button }).click(), {
      name,
      mimeType: 'audio/wav',
      buffer,
    });
  await page.getByRole('button', { name: 'Music and tempo' }).click();
  await give('Add music…', 'tone.wav', toneWav(3, 440, 440));
  await type(page, { 'Music start': '0.5' });
  await type(page, { 'Beats a minute': '80' });
  await give('Replace…', 'notes.wav', Buffer.from('not a sound'));
  await page.getByRole('alert').getByText('notes.wav is damaged').waitFor();
  expect(await read(() => studio.project.value.music.file.name)).toBe('tone.wav');
  await give('Replace…', 'other.wav', toneWav(3, 440, 440));
  await page.getByTitle('other.wav').first().waitFor();
  expect(await read(() => studio.project.value.music.start)).toBe(0.5);
  await press('Escape');

  const summary = await rowY('All keys');
  await drag([x(2), summary], [x(2.9), summary]);
  await drag([x(0) - 4, rulerY - 15], [x(1.4), rulerY - 15]);
  expect([(await times())[0], await read(() => studio.clip.value.loop)]).toEqual([
    [0, 1, 3],
    [1.5, 4],
  ]);
  await page.getByLabel('Speed').selectOption('2');
  await page.getByRole('button', { name: 'Play', exact: true }).click();
  await eventually(() => read(() => cues.length)).toBeGreaterThan(1);
  const [[began, ...first], [again, ...second]] = await read(() => cues);
  expect([first, second, again - began]).toEqual([[1, 2, 2], [1, 2, 2], expect.closeTo(1.25)]);
  await page.evaluate((time) => Object.assign(window, { heard: time }).heard, began + 1.5);
  await eventually(() => read(() => studio.playhead.value)).toBeCloseTo(2);
  await press('Space');
  expect(await read(() => studio.playing.value)).toBe(false);

  await page.getByRole('button', { name: 'Clip settings' }).click();
  await page.getByRole('button', { name: 'Duplicate', exact: true }).click();
  await type(page, { 'Clip name': '<b>Encore' });
  await page.getByRole('button', { name: 'New clip' }).click();
  const titles = () => page.getByLabel('Clip', { exact: true }).locator('option').allTextContents();
  expect(await titles()).toEqual(['Dance', '<b>Encore', 'Clip 3']);
  await page.getByRole('button', { name: 'Delete', exact: true }).click();
  await type(page, { Length: '1' });
  expect(await read(() => [studio.clip.value.name, studio.clip.value.duration])).toEqual(['<b>Encore', 3]);
});

test('a drag keeps what was being typed, and ends if another project opens under it', async () => {
  const { page, x, rowY, read, times, drag } = await open();
  const upper = await rowY('Left upper arm');
  await press(page, 'q');
  await field(page, 'Rotation Z').fill('45');
  await drag([x(1), upper], [x(3), upper]);
  expect(await times()).toEqual([
    [0, 2, 3],
    [0, 1, 2],
  ]);
  expect(await read(() => studio.clip.value.channels[1].curve.values[0])).toBe(45);

  await drag([x(3), upper], [x(3.5), upper], async () => {
    await read(() => {
      const { project, clip } = studio;
      studio.open({ ...project.value, clips: [{ ...clip.value, channels: [] }] });
    });
    await page.mouse.move(x(1), upper);
  });
  expect(await times()).toEqual([]);
});
