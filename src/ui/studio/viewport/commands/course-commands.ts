import { batch } from '@preact/signals';
import { lastKeyTime } from '../../../../project/keys/channels.ts';
import { posesAround } from '../../../../project/keys/pose-times.ts';
import type { Command } from '../../commands/command.ts';
import type { ViewportState } from '../viewport-state.ts';

/** The keys that a graphics course gives its students. */
export function courseCommands({ studio, courseAxis }: ViewportState): Command[] {
  const { notices, clip, playhead, playing } = studio;
  const count = (): number => studio.project.value.joints.length;
  const hasPoses = (): boolean => {
    if (clip.value.channels.length === 0) notices.say('There are no poses yet. Press S to save one.');
    return clip.value.channels.length > 0;
  };
  const commands: Omit<Command, 'menu'>[] = [
    {
      name: 'Select joint 0 to 9',
      keys: [...'0123456789'],
      run(digit) {
        if (Number(digit) < count()) studio.select([Number(digit)]);
        else notices.say(`There is no joint ${digit}: this figure has ${count()}.`);
      },
    },
    {
      name: 'Previous or next joint',
      keys: ['[', ']'],
      repeats: true,
      enabled: () => count() > 0,
      run(key) {
        const [step, before] = key === '[' ? [-1, 0] : [1, -1];
        studio.select([((studio.active.value ?? before) + step + count()) % count()]);
      },
    },
    {
      name: 'Turn about X, Y or Z',
      keys: ['x', 'y', 'z'],
      run(axis) {
        courseAxis.value = axis as typeof courseAxis.value;
      },
    },
    {
      name: 'Save the pose',
      keys: ['s'],
      enabled: () => count() > 0,
      run() {
        const time = (lastKeyTime(clip.value) ?? -1) + 1;
        playing.value = false;
        studio.keyPose(undefined, time);
        notices.say(`Saved the pose at ${Number(time.toFixed(3))} s.`);
      },
    },
    {
      name: 'Next pose',
      keys: ['r'],
      repeats: true,
      run() {
        if (!hasPoses()) return;
        const { channels } = clip.value;
        const time = posesAround(channels, playhead.value).after ?? posesAround(channels, -1).after ?? 0;
        batch(() => {
          playing.value = false;
          // Showing the clip afresh drops an unsaved pose even if the playhead stays where it is.
          studio.showClip(studio.clipIndex.value);
          studio.seek(time);
        });
      },
    },
    {
      name: 'Play the poses',
      keys: ['p'],
      run() {
        if (playing.value) return studio.pause();
        if (playhead.value >= clip.value.duration && clip.value.duration > 0) studio.seek(0);
        playing.value = hasPoses();
      },
    },
  ];
  return commands.map((command) => ({ ...command, menu: 'Pose', tool: 'course', unlisted: true }));
}
