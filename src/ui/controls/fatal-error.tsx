import type { JSX } from 'preact';
import { Brand } from './brand.tsx';
import { Notice } from './notice.tsx';

interface FatalErrorProps {
  readonly title?: string;
  readonly reason: string;
}

/** Takes the place of a page that cannot work at all. */
export function FatalError({
  title = 'Rigstage cannot draw in this browser',
  reason,
}: FatalErrorProps): JSX.Element {
  return (
    <main class="fatal-error">
      <Brand />
      <Notice message={{ kind: 'error', title, lines: [reason] }} />
    </main>
  );
}
