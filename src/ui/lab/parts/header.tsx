import type { JSX } from 'preact';
import { Brand } from '../../brand.tsx';

export function Header(): JSX.Element {
  return (
    <header class="masthead">
      <Brand />
      <a href="./" title="Rig and animate a figure">
        ← Studio
      </a>
    </header>
  );
}
