import { isPlayable, setLoop } from '../../../../project/keys/clip-edits.ts';
import { keyBeside } from '../../../../project/keys/lanes.ts';
import { frameGrid, stepOn } from '../../../../project/music/time-grid.ts';
import { type Range, rangeOf } from '../../../../project/playback/playback.ts';
import { type Command, toggling } from '../../commands/command.ts';
import type { Studio } from '../../studio.ts';
import { ICONS } from '../icons.ts';
import type { DopeSheet } from '../sheet/dope-sheet.ts';

export function changeLoop(studio: Studio, range: Range): void {
  if (isPlayable(range)) studio.editClip('change the loop range', (clip) => setLoop(clip, range));
  else studio.notices.say('A loop must start before it ends, so it stays as it was.');
}

export function transportCommands(sheet: DopeSheet) {
  const { studio, rows } = sheet;
  const { playhead, playing, clip } = studio;
  const frames = () => frameGrid(sheet.framesPerSecond.value);
  const move = (name: string, key: string, icon: string, timeOf: () => number): Command => ({
    name,
    menu: 'Animate',
    unlisted: true,
    keys: [key],
    icon,
    repeats: true,
    run() {
      const time = timeOf();
      if (Number.isFinite(time)) sheet.goTo(Math.max(time, 0));
    },
  });
  const stopped = (timeOf: () => number) => (): number => {
    playing.value = false;
    return timeOf();
  };
  const frame = (way: -1 | 1) => stopped(() => stepOn(frames(), playhead.value, way));
  const key = (way: -1 | 1) => stopped(() => keyBeside(clip.value, rows.lanesInHand(), playhead.value, way));
  const steps = {
    start: move('Go to the start', 'Home', ICONS.start, () => rangeOf(clip.value)[0]),
    previousKey: move('Previous key', ',', ICONS.previousKey, key(-1)),
    previousFrame: move('Previous frame', '<', ICONS.previousFrame, frame(-1)),
    nextFrame: move('Next frame', '>', ICONS.nextFrame, frame(1)),
    nextKey: move('Next key', '.', ICONS.nextKey, key(1)),
    end: move(
      'Go to the end',
      'End',
      ICONS.end,
      stopped(() => rangeOf(clip.value)[1]),
    ),
  };
  const arrows = (name: string, prefix: string, back: Command, on: Command): Command => ({
    name,
    menu: 'Animate',
    unlisted: true,
    area: 'timeline',
    keys: [`${prefix}ArrowLeft`, `${prefix}ArrowRight`],
    repeats: true,
    run: (pressed) => (pressed?.endsWith('Left') ? back : on).run(),
  });
  const loopEdge = (
    name: string,
    key: string,
    rangeAt: (time: number, start: number, end: number) => [number, number],
  ): Command => ({
    name,
    menu: 'Animate',
    section: 'loop',
    keys: [key],
    run: () => changeLoop(studio, rangeAt(playhead.value, ...rangeOf(clip.value))),
  });

  return {
    play: {
      name: 'Play or pause',
      menu: 'Animate',
      section: 'play',
      keys: ['Space'],
      run() {
        if (playing.value) studio.pause();
        else playing.value = true;
      },
    },
    repeat: {
      name: 'Repeat',
      menu: 'Animate',
      section: 'play',
      icon: ICONS.repeat,
      ...toggling(() => sheet.clock.repeats),
    },
    ...steps,
    byFrame: arrows('Step a frame', '', steps.previousFrame, steps.nextFrame),
    byKey: arrows('Step a key', 'Shift+', steps.previousKey, steps.nextKey),
    loopIn: loopEdge('Loop from the playhead', '{', (time, _, end) => [
      time,
      end > time ? end : clip.value.duration,
    ]),
    loopOut: loopEdge('Loop to the playhead', '}', (time, start) => [start < time ? start : 0, time]),
    loopAll: {
      name: 'Loop the whole clip',
      menu: 'Animate',
      section: 'loop',
      enabled: () => clip.value.loop !== undefined,
      run: () => studio.editClip('clear the loop range', (one) => setLoop(one, undefined)),
    },
  } satisfies Record<string, Command>;
}
