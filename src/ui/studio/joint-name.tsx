import type { JSX } from 'preact';

/** Letters that stay when a name does not fit. Exporters put a part's whole path before what tells it apart. */
const TAIL = 9;

export function JointName({ text }: { readonly text: string }): JSX.Element {
  const letters = [...text];
  const cut = letters.length > 2 * TAIL ? -TAIL : letters.length;
  return (
    <span class="joint-name">
      <span>{letters.slice(0, cut).join('')}</span>
      {letters.slice(cut).join('')}
    </span>
  );
}
