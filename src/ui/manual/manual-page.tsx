import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import { Brand } from '../controls/brand.tsx';
import { createTheme } from '../theme.ts';
import { renderMarkdown } from './markdown.tsx';
import './manual.css';

/** The site holds the repository's own pages, so the manual needs no network and is never of another version. */
const DOCS = '../../../docs/';
const PAGES = import.meta.glob<string>('../../../docs/**/*.md', { query: '?raw', import: 'default' });
const PICTURES = import.meta.glob<string>('../../../docs/images/*', {
  query: '?url&no-inline',
  import: 'default',
  eager: true,
});

/** Where a link on the page `from` leads in the site. */
function addressOf(target: string, from: string): string | undefined {
  const { protocol, pathname, hash } = new URL(target, `file:///docs/${from}.md`);
  if (protocol !== 'file:') return target;
  const path = pathname.replace('/docs/', DOCS);
  return path in PAGES
    ? `?view=manual&page=${path.slice(DOCS.length, -'.md'.length)}${hash}`
    : PICTURES[path];
}

async function readPage(name: string): Promise<string> {
  const load = PAGES[`${DOCS}${name}.md`];
  if (!load) return '# No such page\n\nStart from [the studio](/docs/studio.md).';
  return load().catch(() => '# The page could not be loaded\n\nCheck the connection, and reload it.');
}

export function ManualPage(): JSX.Element {
  const name = new URLSearchParams(location.search).get('page') ?? 'studio';
  const [source, setSource] = useState('');
  useState(createTheme);
  useEffect(() => void readPage(name).then(setSource), []);
  // The browser looked for the anchor before the text was there.
  useLayoutEffect(() => document.getElementById(location.hash.slice(1))?.scrollIntoView(), [source]);
  return (
    <main class="manual">
      <header class="masthead">
        <Brand />
        <a href="./">Studio →</a>
      </header>
      <article>{renderMarkdown(source, (target) => addressOf(target, name))}</article>
    </main>
  );
}
