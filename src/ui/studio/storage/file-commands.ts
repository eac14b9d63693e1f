import type { SceneName } from '../../../project/scenes.ts';
import { chooseFiles } from '../../files/choose-files.ts';
import type { Command } from '../commands/command.ts';
import { openFiles } from '../files/open-files.ts';
import type { ProjectSwitcher } from './project-switcher.ts';
import { showProjects } from './projects-dialog.tsx';

const NEW: Record<SceneName, string> = {
  empty: 'New project',
  arms: 'New from the course figure',
  robot: 'New from the robot',
  dancer: 'New from the dancer',
};

export function fileCommands(switcher: ProjectSwitcher): Command[] {
  const { studio } = switcher;
  const open = (choice: Parameters<typeof chooseFiles>[0]) => async () =>
    studio.openFiles(await chooseFiles(choice));
  const commands: Omit<Command, 'menu'>[] = [
    ...(Object.keys(NEW) as SceneName[]).map((scene) => ({
      name: NEW[scene],
      section: 'new',
      run: () => switcher.beginNamed(scene),
    })),
    {
      name: 'Open a file…',
      section: 'keep',
      keys: ['Mod+o'],
      run: async () => openFiles(switcher, await chooseFiles({ multiple: true }), 'project'),
    },
    {
      name: 'Projects…',
      section: 'keep',
      keys: ['Mod+Shift+o'],
      run: () => showProjects(switcher),
    },
    {
      name: 'Save a file',
      section: 'keep',
      keys: ['Mod+s'],
      run() {
        // A field commits what was typed in it when it loses the focus.
        if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
        return switcher.autosave.download();
      },
    },
    { name: 'Import parts or clips…', section: 'import', keys: ['Mod+i'], run: open({ multiple: true }) },
    {
      name: 'Import motion…',
      section: 'import',
      run: async () => openFiles(switcher, await chooseFiles({ multiple: true }), 'motion'),
    },
    { name: 'Import a folder…', section: 'import', run: open({ folder: true }) },
  ];
  return commands.map((command) => ({ ...command, menu: 'File' }));
}
