import type { JSX } from 'preact';
import { Icon } from '../../controls/icon.tsx';
import { Segments } from '../../controls/segments.tsx';
import { chooseFiles } from '../../files/choose-files.ts';
import type { Lab } from '../lab.ts';

export function EnvironmentField({ lab }: { readonly lab: Lab }): JSX.Element {
  const file = lab.environment.value;
  const choose = async (): Promise<void> => {
    const [chosen] = await chooseFiles({ accept: '.hdr' });
    if (chosen) lab.setEnvironment(chosen);
  };
  return (
    <Segments<'builtIn' | 'file'>
      label="Environment"
      options={{ builtIn: 'Built in', ...(file && { file: file.name }) }}
      value={file ? 'file' : 'builtIn'}
      onChoose={() => lab.setEnvironment(undefined)}
    >
      <button type="button" onClick={choose}>
        <Icon name="open" /> Open an .hdr…
      </button>
    </Segments>
  );
}
