import { batch } from '@preact/signals';
import type { Rig } from '../../../index.ts';
import { addModel, addMotion } from '../../../project/add-parts.ts';
import { sceneOf } from '../../../project/scenes.ts';
import { failureMessage } from '../../message.ts';
import type { Keeper } from '../keep/keeper.ts';
import { addJoints } from '../rig-actions.ts';

/** Opens a model as a project of its own. */
export async function openAlone(keeper: Keeper, rig: Rig): Promise<void> {
  if (await keeper.begin(sceneOf(rig))) keeper.studio.playing.value = rig.clips.length > 0;
}

/**
 * A model takes the place of a built-in scene that nobody has touched. Otherwise it joins the project, as an
 * edit that can be undone: as clips if it is only motion, and else as more joints.
 */
export async function takeModel(keeper: Keeper, rig: Rig): Promise<void> {
  const { studio } = keeper;
  studio.backlog.finish();
  if (keeper.autosave.isUntouched) return openAlone(keeper, rig);
  const before = studio.project.value;
  const title = `${rig.name} joined ${before.name}`;
  const action = {
    name: 'Open it as a project of its own',
    run(): void {
      if (studio.history.undoLabel.value === label) studio.undo();
      void openAlone(keeper, rig);
    },
  };
  const label = `import ${rig.name}`;
  // The bones that a BVH file is drawn with only stand in for a figure.
  const isMotion = rig.parts.length === 0 || (/\.bvh$/i.test(rig.name) && rig.clips.length > 0);
  if (!isMotion || before.joints.length === 0) {
    addJoints(studio, label, (project) => addModel(project, rig));
    const isWholeFigure = rig.clips.length > 0 && before.joints.length > 0 && studio.project.value !== before;
    const lines = ['It has kept its own size and place. Press A to see everything.'];
    if (!isWholeFigure) return;
    studio.notices.show({ kind: 'warning', title, lines, action });
    // After another edit, the action could no longer take the model out again.
    studio.notices.tieTo(title, () => studio.project.value);
    return;
  }
  try {
    const { project, warnings } = addMotion(before, rig);
    batch(() => {
      studio.edit(label, () => project);
      studio.showClip(project.clips.length - rig.clips.length);
    });
    studio.warn(`The clips of ${rig.name} may not fit`, warnings);
  } catch (error) {
    studio.notices.show({ ...failureMessage(`Could not ${label}`, error), action });
  }
}
