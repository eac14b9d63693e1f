import type { Command, Feature } from '../commands/command.ts';
import { CommandButton } from '../commands/command-button.tsx';
import { rigCommands } from '../rigging/rig-commands.ts';
import type { Studio } from '../studio.ts';
import { Tree } from './tree.ts';
import { TreeView } from './tree-view.tsx';
import './outliner.css';

export function createOutliner(studio: Studio): Feature {
  const tree = new Tree(studio);
  const shift = (name: string, key: string, way: 'in' | 'out'): Command => ({
    name,
    menu: 'Rig',
    section: 'parent',
    area: 'outliner',
    keys: [key],
    enabled: () => studio.active.value !== undefined,
    run: () => tree.shift(way),
  });
  const commands = [
    ...rigCommands(studio, () => {
      tree.renaming.value = studio.active.value;
    }),
    shift('Parent to the joint above', 'Alt+ArrowRight', 'in'),
    shift('Move out of the parent', 'Alt+ArrowLeft', 'out'),
  ];
  const adders = commands.filter(({ section }) => section === 'add');
  return {
    commands,
    View: () => (
      <>
        <header class="panel-head">
          <h2 class="caption">Joints</h2>
          {adders.map((command) => (
            <CommandButton key={command.name} command={command} />
          ))}
        </header>
        <TreeView tree={tree} />
      </>
    ),
  };
}
