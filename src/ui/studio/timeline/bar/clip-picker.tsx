import { useComputed } from '@preact/signals';
import type { JSX } from 'preact';
import { LONGEST_CLIP, renameClip } from '../../../../project/keys/clip-edits.ts';
import { rangeOf } from '../../../../project/playback/playback.ts';
import { LONGEST_FADE } from '../../../../project/settings.ts';
import { CommandButton } from '../../commands/command-button.tsx';
import { NumberField } from '../../fields/number-field.tsx';
import { Row } from '../../fields/row.tsx';
import { TextField } from '../../fields/text-field.tsx';
import type { BarProps } from '../commands/commands.ts';
import { changeLoop } from '../commands/transport-commands.ts';
import { ICONS } from '../icons.ts';
import { clipTitles } from './clip-titles.ts';
import { Popover } from './popover.tsx';

function ClipPanel({ sheet: { studio }, commands }: BarProps): JSX.Element {
  const [start, end] = rangeOf(studio.clip.value);
  const { fadeSeconds } = studio.settings;
  const rename = (name: string): void => {
    studio.edit('rename the clip', (project) => renameClip(project, studio.clipIndex.value, name));
    const given = studio.clip.value.name;
    if (given !== name) studio.notices.say(`There is already a clip "${name}", so this one is "${given}".`);
  };
  return (
    <>
      <Row label="Name">
        <TextField label="Clip name" value={studio.clip.value.name} onChange={rename} />
      </Row>
      <Row label="Loop">
        <NumberField
          label="Loop start"
          value={start}
          step={0.1}
          min={0}
          onChange={(time) => changeLoop(studio, [time, end])}
        />
        to
        <NumberField
          label="Loop end"
          value={end}
          step={0.1}
          min={0}
          max={LONGEST_CLIP}
          onChange={(time) => changeLoop(studio, [start, time])}
        />
        s
      </Row>
      <Row label="Fade edits">
        <NumberField
          label="Seconds over which an edit fades"
          value={fadeSeconds.value}
          step={0.1}
          min={0}
          max={LONGEST_FADE}
          onChange={(seconds) => {
            fadeSeconds.value = seconds;
          }}
        />
        s each way, on dense keys
      </Row>
      <footer>
        <CommandButton command={commands.newClip} />
        <CommandButton command={commands.duplicateClip} text="Duplicate" />
        <CommandButton command={commands.deleteClip} text="Delete" />
      </footer>
    </>
  );
}

export function ClipPicker({ sheet, commands }: BarProps): JSX.Element {
  const { studio } = sheet;
  // As text, so that an edit of keys renders nothing here.
  const titles: string[] = JSON.parse(
    useComputed(() => JSON.stringify(clipTitles(studio.project.value.clips))).value,
  );
  return (
    <div class="clip-picker">
      <select
        aria-label="Clip"
        title="Clip"
        value={studio.clipIndex.value}
        onChange={(event) => studio.showClip(event.currentTarget.selectedIndex)}
      >
        {titles.map((title, index) => (
          <option key={title} value={index}>
            {title}
          </option>
        ))}
      </select>
      <Popover title="Clip settings" icon={ICONS.more}>
        <ClipPanel sheet={sheet} commands={commands} />
      </Popover>
    </div>
  );
}
