import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Ease } from '../../../../project/curves/curve.ts';
import { CommandButton } from '../../commands/command-button.tsx';
import { IS_TOUCH } from '../../controls/touch.ts';
import type { BarProps } from '../commands/commands.ts';
import { ICONS } from '../icons.ts';
import type { DopeSheet } from '../sheet/dope-sheet.ts';
import { ClipPicker } from './clip-picker.tsx';
import { MusicPanel } from './music-panel.tsx';
import { Popover } from './popover.tsx';
import { Transport } from './transport.tsx';

const EASE_TITLES: Record<Ease, string> = {
  step: 'Step',
  linear: 'Linear',
  ease: 'Ease',
  smooth: 'Smooth',
  handles: 'Handles',
};
const FRAME_RATES = [24, 25, 30, 60];
const DIVISIONS = { 1: 'Beats', 2: '½ beats', 3: '⅓ beats', 4: '¼ beats' };

function EasePicker({ sheet: { editor } }: { readonly sheet: DopeSheet }): JSX.Element {
  const hasKeys = editor.hasKeys.value;
  return (
    <select
      aria-label="Easing"
      title={
        hasKeys
          ? 'How the selected keys lead to the next'
          : 'Easing of new curves. Select keys to change theirs'
      }
      value={editor.ease.value ?? ''}
      onChange={(event) => editor.setEase(event.currentTarget.value as Ease)}
    >
      <option value="" hidden>
        Mixed
      </option>
      {Object.entries(EASE_TITLES).map(([ease, title]) => (
        <option key={ease} value={ease} disabled={ease === 'handles' && !hasKeys}>
          {title}
        </option>
      ))}
    </select>
  );
}

function GridPicker({ sheet }: { readonly sheet: DopeSheet }): JSX.Element {
  const tempo = sheet.tempo.value;
  const choose = (value: string): void => {
    const [unit, count] = value.split(' ');
    const division = unit === 'beat' ? Number(count) : 0;
    if (unit === 'frame') sheet.framesPerSecond.value = Number(count);
    if (division !== tempo.division)
      sheet.studio.edit('change the grid', (project) => ({ ...project, tempo: { ...tempo, division } }));
  };
  return (
    <select
      aria-label="Time grid"
      title="Grid: frames a second, or beats of the tempo"
      value={tempo.division > 0 ? `beat ${tempo.division}` : `frame ${sheet.framesPerSecond.value}`}
      onChange={(event) => choose(event.currentTarget.value)}
    >
      {FRAME_RATES.map((rate) => (
        <option key={rate} value={`frame ${rate}`}>
          {rate} fps
        </option>
      ))}
      {Object.entries(DIVISIONS).map(([division, title]) => (
        <option key={division} value={`beat ${division}`}>
          {title}
        </option>
      ))}
    </select>
  );
}

export function TimelineBar({ sheet, commands }: BarProps): JSX.Element {
  // Where room is short, the settings that are seldom changed wait behind a button.
  const [showsAll, setShowsAll] = useState(false);
  return (
    <div class={`timeline-bar ${showsAll ? '' : 'brief'}`}>
      <ClipPicker sheet={sheet} commands={commands} />
      <Transport sheet={sheet} commands={commands} />
      <div class="keying">
        <CommandButton command={commands.autoKey} text="Auto-key" />
        <CommandButton command={commands.keyPose} text={IS_TOUCH ? 'Key' : undefined} />
        <EasePicker sheet={sheet} />
      </div>
      <div class="time-grid">
        <CommandButton command={commands.snap} />
        <GridPicker sheet={sheet} />
      </div>
      <Popover title="Music and tempo" icon={ICONS.music} text="Music">
        <MusicPanel sheet={sheet} commands={commands} />
      </Popover>
      <button type="button" class="more" aria-expanded={showsAll} onClick={() => setShowsAll(!showsAll)}>
        {showsAll ? 'Less' : 'More'}
      </button>
    </div>
  );
}
