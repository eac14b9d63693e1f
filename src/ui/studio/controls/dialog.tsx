import type { ComponentChildren, JSX } from 'preact';
import { useId, useLayoutEffect, useRef } from 'preact/hooks';
import { IconButton } from '../../controls/icon.tsx';

interface DialogProps {
  readonly title: string;
  readonly class?: string;
  readonly onClose: () => void;
  readonly children: ComponentChildren;
}

/** Modal for as long as it is rendered. Put its buttons in a `<footer>`. */
export function Dialog({ title, onClose, children, ...props }: DialogProps): JSX.Element {
  const id = useId();
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const element = dialog.current;
    const opener = document.activeElement as HTMLElement | null;
    element?.showModal();
    return () => queueMicrotask(() => opener?.focus({ preventScroll: true }));
  }, []);
  // The browser reports Escape a frame later, when another dialog may have taken this one's place.
  const onClosed = (): void => {
    if (dialog.current) onClose();
  };
  return (
    <dialog ref={dialog} class={`dialog ${props.class ?? ''}`} aria-labelledby={id} onClose={onClosed}>
      <h2 id={id}>{title}</h2>
      {children}
      <IconButton name="close" label="Close" onClick={onClose} />
    </dialog>
  );
}
