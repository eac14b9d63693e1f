import { h } from 'preact';
import type { Command } from '../commands/command.ts';
import type { Studio } from '../studio.ts';
import type { Guide } from './guide/guide.ts';
import { HelpDialog, MANUAL } from './help-dialog.tsx';

const EXAMPLES = {
  teapot: 'Teapot',
  photo: 'Photo',
  flappy: 'Flappy',
  crowd: 'Crowd',
  festival: 'Festival',
  plaza: 'In three.js',
  element: 'HTML element',
};

export function editCommands(studio: Studio): Command[] {
  const step = (way: 'undo' | 'redo', name: string, keys: string[], icon: string): Command => {
    const label = studio.history[`${way}Label`];
    return {
      name,
      menu: 'Edit',
      section: 'history',
      keys,
      icon,
      repeats: true,
      enabled: () => label.value !== undefined,
      run() {
        studio.notices.say(`${name}: ${label.value}`);
        studio[way]();
      },
    };
  };
  return [
    step('undo', 'Undo', ['Mod+z'], 'M9 14 4 9l5-5M4 9h10a6 6 0 0 1 0 12h-3'),
    step('redo', 'Redo', ['Mod+Shift+z', 'Mod+y'], 'M15 14l5-5-5-5M20 9H10a6 6 0 0 0 0 12h3'),
    {
      name: 'Select all joints',
      menu: 'Edit',
      section: 'select',
      keys: ['Mod+a'],
      run: () => studio.select([...studio.project.value.joints.keys()]),
    },
    {
      name: 'Select no joint',
      menu: 'Edit',
      section: 'select',
      keys: ['Mod+Shift+a'],
      run: () => studio.select([]),
    },
    {
      name: 'Switch between Rig and Animate',
      menu: 'Edit',
      section: 'mode',
      keys: ['m'],
      run: () => studio.setMode(studio.mode.value === 'rig' ? 'animate' : 'rig'),
    },
  ];
}

export function pageCommands(studio: Studio, guide: Guide): Command[] {
  const link = (menu: Command['menu'], name: string, address: string): Command => ({
    name,
    menu,
    section: 'links',
    run: () => open(address, '_blank', 'noopener'),
  });
  return [
    {
      name: 'Dark theme',
      menu: 'View',
      section: 'theme',
      checked: () => studio.theme.value === 'dark',
      run() {
        studio.theme.value = studio.theme.value === 'dark' ? 'light' : 'dark';
      },
    },
    { name: 'Guide me through it', menu: 'Help', run: () => guide.restart() },
    {
      name: 'Steps and shortcuts',
      menu: 'Help',
      keys: ['?', 'F1'],
      run() {
        studio.dialog.value = h(HelpDialog, { studio });
      },
    },
    {
      name: 'Go to the menus',
      menu: 'Help',
      unlisted: true,
      keys: ['F10'],
      run: () => document.querySelector<HTMLElement>('[role=menubar] button')?.focus(),
    },
    link('Help', 'The manual', MANUAL),
    link('Help', 'The lab: measure this device', '?view=lab'),
    ...Object.entries(EXAMPLES).map(([folder, name]) => link('Examples', name, `examples/${folder}/`)),
  ];
}
