import type { JSX } from 'preact';
import type { Music, Tempo } from '../../../../project/project.ts';
import { CommandButton } from '../../commands/command-button.tsx';
import { commandTitle } from '../../commands/shortcuts.ts';
import { NumberField } from '../../fields/number-field.tsx';
import { Row } from '../../fields/row.tsx';
import { Slider } from '../../fields/sliding-fields.tsx';
import type { BarProps } from '../commands/commands.ts';
import { BEATS_PER_MINUTE } from '../music/tap-tempo.ts';

export function MusicPanel({ sheet, commands }: BarProps): JSX.Element {
  const { studio } = sheet;
  const [music, tempo] = [sheet.music.value, sheet.tempo.value];
  const setMusic = (changes: Partial<Music>, gesture?: object): void =>
    music &&
    studio.edit('change the music', (project) => ({ ...project, music: { ...music, ...changes } }), gesture);
  const setTempo = (changes: Partial<Tempo>): void =>
    studio.edit('change the tempo', (project) => ({
      ...project,
      tempo: { ...tempo, division: tempo.division || 1, ...changes },
    }));
  return (
    <>
      <Row label="Music">
        {music && (
          <span class="file" title={music.file.name}>
            {music.file.name}
          </span>
        )}
        <CommandButton command={commands.addMusic} text={music && 'Replace…'} />
        {music && <CommandButton command={commands.removeMusic} text="Remove" />}
      </Row>
      {music && (
        <>
          <Row label="Starts at">
            <NumberField
              label="Music start"
              value={music.start}
              step={0.01}
              onChange={(start) => setMusic({ start })}
            />
            s
          </Row>
          <Row label="Volume">
            <Slider
              label="Volume"
              value={music.volume}
              onChange={(volume, gesture) => setMusic({ volume }, gesture)}
            />
          </Row>
          <CommandButton command={commands.fitMusic} />
        </>
      )}
      <hr />
      <Row label="Tempo">
        <NumberField
          label="Beats a minute"
          value={tempo.beatsPerMinute}
          {...BEATS_PER_MINUTE}
          onChange={(beatsPerMinute) => setTempo({ beatsPerMinute })}
        />
        a minute
        <button
          type="button"
          title={commandTitle(commands.tap)}
          // The beat is where the button goes down. A click with no count comes from the keyboard.
          onPointerDown={commands.tap.run}
          onClick={({ detail }) => detail === 0 && commands.tap.run()}
        >
          Tap
        </button>
      </Row>
      <Row label="Bar">
        <NumberField
          label="Beats in a bar"
          value={tempo.beatsPerBar}
          min={1}
          max={32}
          isWhole
          onChange={(beatsPerBar) => setTempo({ beatsPerBar })}
        />
        beats
      </Row>
      <Row label="First beat">
        <NumberField
          label="First beat"
          value={tempo.firstBeat}
          step={0.01}
          min={-3600}
          max={3600}
          onChange={(firstBeat) => setTempo({ firstBeat })}
        />
        s
        <button type="button" onClick={() => setTempo({ firstBeat: studio.playhead.value })}>
          At the playhead
        </button>
      </Row>
      <p class="note">Play (Space) and tap along, from the first beat of a bar.</p>
    </>
  );
}
