import { effect } from '@preact/signals';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { describeFigure, type Figure } from '../../../formats/files/figures.ts';
import { sharedFolders, stemOf } from '../../../formats/files/paths.ts';
import { ChoiceDialog } from '../controls/choice-dialog.tsx';
import type { Studio } from '../studio.ts';

/** How many of a figure's files are named. */
const NAMED = 16;

function titleOf({ name, kind, files }: Figure): string {
  if (kind === 'together') return 'All together';
  return name === './' ? (sharedFolders(files).at(-1) ?? 'The loose files') : name;
}

function detailOf(figure: Figure): string {
  const { kind, files } = figure;
  const sentence = describeFigure(figure).replace(/^./, (first) => first.toUpperCase());
  const names = [...files.slice(0, NAMED).map(stemOf), ...(files.length > NAMED ? ['…'] : [])];
  return kind === 'parts' ? `${sentence}: ${names.join(', ')}` : sentence;
}

interface FigureDialogProps {
  readonly figures: readonly Figure[];
  readonly onChoose: (figure: Figure) => void;
  readonly onClose: () => void;
}

function FigureDialog({ figures, onChoose, onClose }: FigureDialogProps): JSX.Element {
  const [chosen, setChosen] = useState([0]);
  return (
    <ChoiceDialog
      title="Which figure?"
      note="These files hold more than one figure. Choose the one to open."
      action="Open"
      options={figures.map((figure) => ({ title: titleOf(figure), detail: detailOf(figure) }))}
      chosen={chosen}
      onChange={setChosen}
      onAct={() => onChoose(figures[chosen[0]])}
      onClose={onClose}
    />
  );
}

/** Gives nothing if the dialog is closed, or another takes its place. */
export function askForFigure(studio: Studio, figures: readonly Figure[]): Promise<Figure | undefined> {
  return new Promise((resolve) => {
    const choose = (figure: Figure): void => {
      resolve(figure);
      studio.closeDialog();
    };
    const dialog = (
      <FigureDialog key={figures} figures={figures} onChoose={choose} onClose={studio.closeDialog} />
    );
    studio.dialog.value = dialog;
    const stop = effect(() => {
      if (studio.dialog.value === dialog) return;
      stop();
      resolve(undefined);
    });
  });
}
