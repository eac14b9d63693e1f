import type { Theme } from '../../theme.ts';

const NAMES = ['surface', 'sunken', 'line', 'text', 'muted', 'accent', 'x', 'y', 'z'] as const;

/** The page's colours and type, for drawing on a canvas. */
export type Palette = Record<(typeof NAMES)[number] | 'font' | 'key', string>;

export function readPalette(theme: Theme): Palette {
  const style = getComputedStyle(document.documentElement);
  const colors = Object.fromEntries(NAMES.map((name) => [name, style.getPropertyValue(`--${name}`)]));
  return {
    ...colors,
    font: `11px ${style.fontFamily}`,
    key: theme === 'dark' ? '#c3cad9' : '#7c869b',
  } as Palette;
}
