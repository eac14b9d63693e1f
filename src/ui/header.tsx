import type { JSX } from 'preact';
import { Brand } from './brand.tsx';

const OTHER_PAGE = {
  viewer: { href: '?view=lab', text: 'Lab →', title: 'Measure what this device can draw' },
  lab: { href: './', text: '← Viewer', title: 'Look at a model and its clips' },
};

export function Header({ page }: { readonly page: keyof typeof OTHER_PAGE }): JSX.Element {
  const { href, text, title } = OTHER_PAGE[page];
  return (
    <header class="masthead">
      <Brand />
      <a href={href} title={title}>
        {text}
      </a>
    </header>
  );
}
