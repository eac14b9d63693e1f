import { type Signal, signal } from '@preact/signals';

export type Theme = 'light' | 'dark';
const KEY = 'rigstage-theme';

/** The page's theme: the one chosen last, or else the system's. The page has followed before any later effect runs. */
export function createTheme(): Signal<Theme> {
  const query = matchMedia('(prefers-color-scheme: light)');
  const ofSystem = (): Theme => (query.matches ? 'light' : 'dark');
  let chosen: Theme | undefined;
  // A browser that blocks storage throws on any use of it. The choice then lasts until the page closes.
  try {
    const stored = localStorage.getItem(KEY);
    if (stored === 'light' || stored === 'dark') chosen = stored;
  } catch {}
  let system = ofSystem();
  const theme = signal(chosen ?? system);
  query.addEventListener('change', () => {
    system = ofSystem();
    theme.value = chosen ?? system;
  });

  theme.subscribe((shown) => {
    document.documentElement.dataset.theme = shown;
    if (shown === (chosen ?? system)) return;
    chosen = shown;
    try {
      localStorage.setItem(KEY, chosen);
    } catch {}
  });
  return theme;
}
