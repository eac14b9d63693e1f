import type { ComponentChildren, JSX } from 'preact';

interface RowProps {
  readonly label: string;
  readonly children: ComponentChildren;
}

/** A caption with its controls beside it. The controls carry their own names for screen readers. */
export function Row({ label, children }: RowProps): JSX.Element {
  return (
    <div class="field-row">
      <span>{label}</span>
      <div>{children}</div>
    </div>
  );
}
