import { useComputed } from '@preact/signals';
import type { JSX } from 'preact';
import { LONGEST_CLIP, setLength } from '../../../../project/keys/clip-edits.ts';
import { Icon } from '../../../controls/icon.tsx';
import { CommandButton } from '../../commands/command-button.tsx';
import { commandTitle } from '../../commands/shortcuts.ts';
import { NumberField } from '../../fields/number-field.tsx';
import type { BarProps } from '../commands/commands.ts';
import type { DopeSheet } from '../sheet/dope-sheet.ts';

const SPEEDS = [0.1, 0.25, 0.5, 0.75, 1, 1.5, 2, 4];
const SECONDS = { min: 0, max: LONGEST_CLIP };
const rounded = (seconds: number): number => Number(seconds.toFixed(3));

function TimeField({ sheet }: { readonly sheet: DopeSheet }): JSX.Element {
  const value = rounded(sheet.studio.playhead.value);
  return (
    <NumberField label="Time" value={value} step={0.1} {...SECONDS} onChange={(time) => sheet.goTo(time)} />
  );
}

export function Transport({ sheet, commands }: BarProps): JSX.Element {
  const { studio } = sheet;
  const isPlaying = studio.playing.value;
  const speed = useComputed(() => studio.clip.value.speed).value;
  const changeLength = (seconds: number): void => {
    studio.editClip('change the length', (clip) => setLength(clip, seconds));
    if (sheet.duration.value > seconds)
      studio.notices.say('A clip lasts until its last key. Delete or scale keys to shorten it.');
  };
  return (
    <>
      <div class="transport">
        <CommandButton command={commands.start} />
        <CommandButton command={commands.previousKey} />
        <CommandButton command={commands.previousFrame} />
        <button
          type="button"
          class="play"
          data-repeats
          aria-label={isPlaying ? 'Pause' : 'Play'}
          title={commandTitle(commands.play)}
          onClick={commands.play.run}
        >
          <Icon name={isPlaying ? 'pause' : 'play'} />
        </button>
        <CommandButton command={commands.nextFrame} />
        <CommandButton command={commands.nextKey} />
        <CommandButton command={commands.end} />
      </div>
      <div class="times">
        <TimeField sheet={sheet} />/
        <NumberField
          label="Length"
          value={rounded(sheet.duration.value)}
          {...SECONDS}
          onChange={changeLength}
        />
        s
      </div>
      <div>
        <CommandButton command={commands.repeat} />
        <select
          aria-label="Speed"
          title="Speed of playback"
          value={speed}
          onChange={({ currentTarget }) =>
            studio.editClip('change the speed', (clip) => ({ ...clip, speed: Number(currentTarget.value) }))
          }
        >
          {[...new Set([...SPEEDS, speed])].map((one) => (
            <option key={one} value={one}>
              {one}×
            </option>
          ))}
        </select>
      </div>
    </>
  );
}
