import { batch } from '@preact/signals';
import { insertClip, setLength } from '../../../../project/keys/clip-edits.ts';
import { createClip, type ProjectClip } from '../../../../project/project.ts';
import { chooseFiles } from '../../../files/choose-files.ts';
import type { Command } from '../../commands/command.ts';
import { addMusic } from '../music/add-music.ts';
import { createTapTempo } from '../music/tap-tempo.ts';
import type { DopeSheet } from '../sheet/dope-sheet.ts';

export function clipCommands({ studio, music, player }: DopeSheet) {
  const { project, clip, clipIndex } = studio;
  const clips = { menu: 'Animate', section: 'clips' } as const;
  const sound = { menu: 'Animate', section: 'music' } as const;
  const add = (label: string, index: number, added: ProjectClip): void =>
    batch(() => {
      studio.edit(label, (before) => insertClip(before, index, added));
      studio.showClip(index);
    });
  const musicEnd = (): number => (music.value?.start ?? 0) + (player.sound.value?.duration ?? -Infinity);
  const tap = createTapTempo(studio);

  return {
    newClip: {
      ...clips,
      name: 'New clip',
      run() {
        const count = project.value.clips.length;
        add('add a clip', count, createClip(`Clip ${count + 1}`));
      },
    },
    duplicateClip: {
      ...clips,
      name: 'Duplicate the clip',
      run: () => add('duplicate the clip', clipIndex.value + 1, clip.value),
    },
    deleteClip: {
      ...clips,
      name: 'Delete the clip',
      run: () =>
        batch(() => {
          const index = clipIndex.value;
          const left = project.value.clips.toSpliced(index, 1);
          studio.edit('delete the clip', (before) => ({
            ...before,
            clips: left.length > 0 ? left : [createClip('Clip 1')],
          }));
          studio.showClip(Math.max(index - 1, 0));
        }),
    },
    addMusic: {
      ...sound,
      name: 'Add music…',
      async run() {
        const [file] = await chooseFiles({ accept: 'audio/*,.mp3,.wav,.ogg,.opus,.m4a,.flac' });
        if (file) await addMusic(studio, file);
      },
    },
    removeMusic: {
      ...sound,
      name: 'Remove the music',
      enabled: () => music.value !== undefined,
      run: () => studio.edit('remove the music', ({ music: _, ...rest }) => rest),
    },
    fitMusic: {
      ...sound,
      name: 'Make the clip as long as the music',
      enabled: () => musicEnd() > 0,
      run: () => studio.editClip('change the length', (one) => setLength(one, musicEnd())),
    },
    tap: {
      ...sound,
      name: 'Tap the tempo',
      keys: ['Shift+t'],
      run: () => tap(performance.now() / 1000),
    },
  } satisfies Record<string, Command>;
}
