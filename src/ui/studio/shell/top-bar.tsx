import { useComputed } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { Brand } from '../../controls/brand.tsx';
import { Segments } from '../../controls/segments.tsx';
import { CommandButton } from '../commands/command-button.tsx';
import { TextField } from '../fields/text-field.tsx';
import type { ProjectSwitcher } from '../storage/project-switcher.ts';
import { SaveStatus } from '../storage/save-status.tsx';
import { MenuBar } from './menu-bar.tsx';

export function TopBar({ switcher }: { readonly switcher: ProjectSwitcher }): JSX.Element {
  const { studio } = switcher;
  const name = useComputed(() => studio.project.value.name).value;
  useEffect(() => {
    document.title = `${name} – Rigstage`;
  }, [name]);
  return (
    <div class="top-bar">
      <Brand />
      <MenuBar commands={studio.commands} />
      <Segments
        label="Mode"
        options={{ rig: 'Rig', animate: 'Animate' }}
        value={studio.mode.value}
        onChoose={(mode) => studio.setMode(mode)}
      />
      <div class="history">
        {studio.commands
          .filter(({ section }) => section === 'history')
          .map((command) => (
            <CommandButton key={command.name} command={command} />
          ))}
      </div>
      <TextField
        label="Project name"
        value={name}
        onChange={(typed) => studio.edit('rename the project', (project) => ({ ...project, name: typed }))}
      />
      <SaveStatus switcher={switcher} />
      <a href="?view=lab" title="Measure what this device can draw">
        Lab →
      </a>
    </div>
  );
}
