import type { JSX } from 'preact';
import { Dialog } from './dialog.tsx';
import './choice-dialog.css';

interface ChoiceDialogProps {
  readonly title: string;
  readonly note: string;
  /** The label of the button that acts on the choice. */
  readonly action: string;
  readonly options: readonly { readonly title: string; readonly detail: string }[];
  readonly isMultiple?: boolean;
  /** Indices of options. */
  readonly chosen: readonly number[];
  readonly onChange: (chosen: number[]) => void;
  readonly onAct: () => void;
  readonly onClose: () => void;
}

/** Asks for one option of a list, or for several. Enter acts on the choice. */
export function ChoiceDialog(props: ChoiceDialogProps): JSX.Element {
  const { title, note, action, options, isMultiple, chosen, onChange, onAct, onClose } = props;
  const toggled = (index: number): number[] =>
    chosen.includes(index) ? chosen.filter((other) => other !== index) : [...chosen, index];
  return (
    <Dialog title={title} class="choice-dialog" onClose={onClose}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          onAct();
        }}
      >
        <p class="note">{note}</p>
        <div class="options">
          {options.map((option, index) => (
            <label key={index}>
              <input
                type={isMultiple ? 'checkbox' : 'radio'}
                name="option"
                checked={chosen.includes(index)}
                onChange={() => onChange(isMultiple ? toggled(index) : [index])}
              />
              <strong>{option.title}</strong>
              <span class="note">{option.detail}</span>
            </label>
          ))}
        </div>
        <footer>
          <button type="button" onClick={onClose}>
            Cancel
          </button>
          <button type="submit" class="primary" disabled={chosen.length === 0}>
            {action}
          </button>
        </footer>
      </form>
    </Dialog>
  );
}
