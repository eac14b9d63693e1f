import type { ComponentChildren, JSX } from 'preact';
import { nextTask } from '../../../rig/threads/time-slice.ts';

interface FooterProps {
  readonly action: string;
  /** While it is true, the button does nothing, but can keep the focus. */
  readonly isBlocked?: boolean;
  /** The dialog has closed by then. */
  readonly onAct: () => void;
  readonly onClose: () => void;
  /** A summary of what the button will do. */
  readonly children?: ComponentChildren;
}

export function Footer({ action, isBlocked = false, onAct, onClose, children }: FooterProps): JSX.Element {
  const act = (): void => {
    if (isBlocked) return;
    onClose();
    // Closing restyles the whole page, which is enough for one task.
    void nextTask().then(onAct);
  };
  return (
    <footer>
      <p class="note">{children}</p>
      <button type="button" onClick={onClose}>
        Cancel
      </button>
      <button type="button" class="primary" autofocus aria-disabled={isBlocked} onClick={act}>
        {action}
      </button>
    </footer>
  );
}
