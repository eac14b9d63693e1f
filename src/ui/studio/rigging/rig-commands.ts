import { addJoint, addPicture, addShape, SHAPES } from '../../../project/rigging/add-parts.ts';
import { canRig } from '../../../project/rigging/auto/rig-parts.ts';
import { copyJoints } from '../../../project/rigging/copy-joints.ts';
import { removeJoints } from '../../../project/rigging/remove-joints.ts';
import { groupsOf } from '../../../project/rigging/split-parts.ts';
import { areTexturesFlipped, hasTextures } from '../../../project/rigging/textures/flip-textures.ts';
import type { Command } from '../commands/command.ts';
import { choosePicture } from '../files/read-picture.ts';
import type { Studio } from '../studio.ts';
import { addJoints, parentTo, suggestPivots } from './rig-actions.ts';
import { rigForMe } from './rig-for-me.ts';
import { askToSplit } from './split-dialog.tsx';
import { flipTextures } from './texture-actions.ts';

export const RIG_ICONS = {
  Box: 'M12 3l8 4.5v9L12 21l-8-4.5v-9zM4 7.5l8 4.5 8-4.5M12 12v9',
  Sphere: 'M21 12a9 9 0 1 1-18 0 9 9 0 0 1 18 0M3 12c0 4.5 18 4.5 18 0',
  Cylinder: 'M5 6c0-4 14-4 14 0s-14 4-14 0v12c0 4 14 4 14 0V6',
  picture: 'M4 5h16v14H4zM4 16l5-5 4 4 2-2 5 5M15.5 9h.01',
  joint: 'M15 12a3 3 0 1 1-6 0 3 3 0 0 1 6 0M12 4v3M12 17v3M4 12h3M17 12h3',
};

/** The commands that build a figure. `rename` begins typing the active joint's name. */
export function rigCommands(studio: Studio, rename: () => void): Command[] {
  const { selection } = studio;
  const enabled = (): boolean => selection.value.length > 0;
  const copy = (label: string, isMirrored: boolean) => () =>
    addJoints(studio, label, (project) => copyJoints(project, selection.value, isMirrored));
  const commands: Omit<Command, 'menu'>[] = [
    {
      name: 'Rig it for me',
      section: 'figure',
      enabled: () => canRig(studio.project.value),
      run: () => rigForMe(studio),
    },
    {
      name: 'Flip the textures',
      section: 'figure',
      enabled: () => hasTextures(studio.project.value),
      checked: () => areTexturesFlipped(studio.project.value),
      run: () => flipTextures(studio, !areTexturesFlipped(studio.project.value)),
    },
    ...(Object.keys(SHAPES) as (keyof typeof SHAPES)[]).map((shape) => ({
      name: `Add a ${shape.toLowerCase()}`,
      section: 'add',
      icon: RIG_ICONS[shape],
      run: () => addJoints(studio, `add a ${shape.toLowerCase()}`, (project) => addShape(project, shape)),
    })),
    {
      name: 'Add a picture…',
      section: 'add',
      icon: RIG_ICONS.picture,
      run: () =>
        choosePicture(studio, ({ picture, aspect }) =>
          addJoints(studio, 'add a picture', (project) => addPicture(project, picture, aspect)),
        ),
    },
    {
      name: 'Add an empty joint',
      section: 'add',
      icon: RIG_ICONS.joint,
      run: () => addJoints(studio, 'add a joint', (project) => addJoint(project, 'Joint')),
    },
    {
      name: 'Parent to the last selected',
      section: 'parent',
      keys: ['Mod+p'],
      enabled: () => selection.value.length > 1,
      run: () => parentTo(studio, selection.value, studio.active.value as number),
    },
    {
      name: 'Clear the parent',
      section: 'parent',
      enabled,
      run: () => parentTo(studio, selection.value, -1),
    },
    { name: 'Suggest the pivot', section: 'parent', enabled, run: () => suggestPivots(studio) },
    { name: 'Rename', section: 'joint', keys: ['F2'], enabled, run: rename },
    { name: 'Duplicate', section: 'joint', keys: ['Mod+d'], enabled, run: copy('duplicate', false) },
    { name: 'Mirror a copy', section: 'joint', keys: ['Mod+Shift+d'], enabled, run: copy('mirror', true) },
    {
      name: 'Split off parts…',
      section: 'joint',
      enabled: () => groupsOf(studio.project.value, studio.active.value ?? -1).length > 1,
      run: () => askToSplit(studio, studio.active.value as number),
    },
    {
      name: 'Delete',
      section: 'joint',
      keys: ['Delete', 'Backspace'],
      enabled,
      run(key) {
        // While posing, the key is more likely meant for keys than for the limb itself.
        if (key && studio.mode.value !== 'rig' && !document.activeElement?.closest('[data-area=outliner]')) {
          studio.notices.say('To delete a joint, go to Rig mode or to the list of joints.');
        } else studio.edit('delete', (project) => removeJoints(project, selection.value));
      },
    },
  ];
  return commands.map((command) => ({ ...command, menu: 'Rig' }));
}
