import type { JSX } from 'preact';
import { addPicture } from '../../../project/rigging/add-parts.ts';
import { partsOf, setBackdropPicture } from '../../../project/rigging/look-edits.ts';
import { Dialog } from '../controls/dialog.tsx';
import { addJoints } from '../rigging/rig-actions.ts';
import { giveTexture } from '../rigging/texture-actions.ts';
import type { Studio } from '../studio.ts';
import type { ReadPicture } from './read-picture.ts';

interface PictureDialogProps extends ReadPicture {
  readonly studio: Studio;
}

/** Asks what a dropped picture is for. */
export function PictureDialog({ studio, picture, aspect, alpha }: PictureDialogProps): JSX.Element {
  const parts = partsOf(studio.project.value, studio.selection.value);

  const uses = {
    'A new part': () => addJoints(studio, 'add a picture', (project) => addPicture(project, picture, aspect)),
    ...(parts.length > 0 && {
      'The texture of the selection': () => giveTexture(studio, parts, picture, alpha),
    }),
    'The backdrop': () => studio.edit('set the backdrop', (project) => setBackdropPicture(project, picture)),
  };
  return (
    <Dialog title={`Use ${picture.name} as`} onClose={studio.closeDialog}>
      {Object.entries(uses).map(([name, use]) => (
        <button
          key={name}
          type="button"
          onClick={() => {
            studio.closeDialog();
            use();
          }}
        >
          {name}
        </button>
      ))}
    </Dialog>
  );
}
