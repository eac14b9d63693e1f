import type { JSX } from 'preact';
import { Brand } from '../../controls/brand.tsx';

/** The project that the user came from, if they came from the studio. */
function studioAddress(): string {
  const from = new URL(document.referrer || './', location.href);
  const isStudio =
    from.origin === location.origin && from.pathname === location.pathname && !from.searchParams.has('view');
  return isStudio ? from.href : './';
}

export function Header(): JSX.Element {
  return (
    <header class="masthead">
      <Brand />
      <a href={studioAddress()} title="Rig and animate a figure">
        ← Studio
      </a>
    </header>
  );
}
