// The Markdown that the pages under docs/ use: headings, paragraphs, flat lists, tables, fences, links and pictures.

import { type ComponentChildren, h, type JSX } from 'preact';

/** Gives the address of a link's or a picture's target, or undefined if the site does not hold it. */
export type Resolve = (target: string) => string | undefined;

const INLINE = /(`+)(.+?)\1(?!`)|(!?)\[((?:`[^`]*`|[^\]])*)\]\(([^)\s]+)\)|\*\*(.+?)\*\*|\*(\w[^*]*)\*/g;
const BLOCK = /^```.*\n([\s\S]*?)^```|^(#+) (.*)|(?:^(?!```|#+ ).+\n?)+/gm;
const ITEM = /^(?:-|\d+\.) /m;

function inline(text: string, resolve: Resolve): ComponentChildren[] {
  const pieces: ComponentChildren[] = [];
  let end = 0;
  for (const match of text.matchAll(INLINE)) {
    const [whole, , code, isPicture, label, target, strong, emphasis] = match;
    pieces.push(text.slice(end, match.index));
    end = match.index + whole.length;
    const address = target && resolve(target);
    if (code) pieces.push(<code>{code}</code>);
    else if (strong) pieces.push(<strong>{inline(strong, resolve)}</strong>);
    else if (emphasis) pieces.push(<em>{emphasis}</em>);
    else if (!address) pieces.push(inline(label, resolve));
    else if (isPicture) pieces.push(<img src={address} alt={label} />);
    else pieces.push(<a href={address}>{inline(label, resolve)}</a>);
  }
  return [...pieces, text.slice(end)];
}

/** A heading's anchor, as GitHub makes it. */
const anchorOf = (heading: string): string =>
  heading
    .toLowerCase()
    .replace(/[^\p{L}\d _-]/gu, '')
    .replaceAll(' ', '-');

function table(text: string, resolve: Resolve): JSX.Element {
  const [head, , ...body] = text.trim().split('\n');
  const row = (line: string, tag: 'th' | 'td'): JSX.Element => (
    <tr>
      {line
        .split(/(?<!\\)\|/)
        .slice(1, -1)
        .map((cell) => h(tag, null, inline(cell.trim().replaceAll('\\|', '|'), resolve)))}
    </tr>
  );
  return (
    <table>
      <thead>{row(head, 'th')}</thead>
      <tbody>{body.map((line) => row(line, 'td'))}</tbody>
    </table>
  );
}

export function renderMarkdown(source: string, resolve: Resolve): ComponentChildren[] {
  const blocks = source.replace(/^<!--.*-->$/gm, '').matchAll(BLOCK);
  return [...blocks].map(([text, code, hashes, heading]) => {
    if (code !== undefined) return h('pre', null, code);
    if (hashes) return h(`h${hashes.length}`, { id: anchorOf(heading) }, inline(heading, resolve));
    if (text.startsWith('|')) return table(text, resolve);
    const joined = (lines: string): ComponentChildren => inline(lines.replace(/\s*\n\s*/g, ' '), resolve);
    if (text.search(ITEM) !== 0) return h('p', null, joined(text));
    const items = text.split(ITEM).slice(1);
    return h(
      text.startsWith('-') ? 'ul' : 'ol',
      null,
      items.map((item) => h('li', null, joined(item))),
    );
  });
}
