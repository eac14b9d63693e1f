import type { JSX } from 'preact';
import { Icon } from '../../controls/icon.tsx';
import { Segments } from '../../controls/segments.tsx';
import { chooseFiles } from '../../files/choose-files.ts';
import type { Lab } from '../lab.ts';
import type { Settings } from '../settings.ts';
import { CROWD_MIXES } from '../stage/crowd-mix.ts';

export function FigureField({ lab }: { readonly lab: Lab }): JSX.Element {
  const opened = lab.opened.value;
  const mixes = Object.entries({ ...CROWD_MIXES, ...(opened && { file: opened }) });
  const choose = async (): Promise<void> => {
    const files = await chooseFiles({ multiple: true });
    if (files.length > 0) lab.open(files);
  };
  return (
    <Segments<Settings['figure']>
      label="Figure"
      options={Object.fromEntries(mixes.map(([figure, { name }]) => [figure, name || 'Model']))}
      value={lab.settings.value.figure}
      onChoose={(figure) => lab.change({ figure })}
    >
      <button type="button" onClick={choose}>
        <Icon name="open" /> Open a model…
      </button>
      <p class="note by-mouse">Or drop a model or a folder anywhere. They stay on your device.</p>
    </Segments>
  );
}
