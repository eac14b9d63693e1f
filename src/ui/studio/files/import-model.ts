import { withBoneFigure } from '../../../formats/bvh/bone-figure.ts';
import type { Rig } from '../../../index.ts';
import { addModel } from '../../../project/rigging/add-parts.ts';
import { sceneOf } from '../../../project/scenes.ts';
import { addJoints } from '../rigging/rig-actions.ts';
import type { ProjectSwitcher } from '../storage/project-switcher.ts';

/** Opens a model as a project of its own. Motion that has no mesh gets bones to see. */
export async function openAlone(switcher: ProjectSwitcher, rig: Rig): Promise<void> {
  const isMoving = rig.clips.length > 0;
  if (await switcher.begin(sceneOf(isMoving ? withBoneFigure(rig) : rig)))
    switcher.studio.playing.value = isMoving;
}

/** A model takes the place of a built-in scene that nobody has touched. Otherwise it joins the project, as an edit. */
export async function importModel(switcher: ProjectSwitcher, rig: Rig): Promise<void> {
  const { studio } = switcher;
  studio.deferred.finish();
  if (switcher.autosave.isUntouched) return openAlone(switcher, rig);
  const before = studio.project.value;
  const label = `import ${rig.name}`;
  addJoints(studio, label, (project) => addModel(project, rig));
  const isWholeFigure = rig.clips.length > 0 && before.joints.length > 0 && studio.project.value !== before;
  if (!isWholeFigure) return;
  const title = `${rig.name} joined ${before.name}`;
  const lines = [
    'It has kept its own size and place. Press A to see everything.',
    'To take only its clips, undo, and choose File > Import motion.',
  ];
  const run = (): void => {
    if (studio.history.undoLabel.value === label) studio.undo();
    void openAlone(switcher, rig);
  };
  studio.notices.show({
    kind: 'warning',
    title,
    lines,
    action: { name: 'Open it as a project of its own', run },
  });
  // After another edit, the action could no longer take the model out again.
  studio.notices.tieTo(title, () => studio.project.value);
}
