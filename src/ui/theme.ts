import { effect, type Signal, signal } from '@preact/signals';

export type Theme = 'light' | 'dark';
const KEY = 'rigstage-theme';

/** The page's theme: the one chosen last, or else the system's. The page has followed before any later effect runs. */
export function createTheme(): Signal<Theme> {
  const query = matchMedia('(prefers-color-scheme: light)');
  const ofSystem = (): Theme => (query.matches ? 'light' : 'dark');
  let system = ofSystem();
  const theme = signal(system);
  query.addEventListener('change', () => {
    const isFollowing = theme.peek() === system;
    system = ofSystem();
    if (isFollowing) theme.value = system;
  });

  // A browser that blocks storage throws on any use of it. The choice then lasts until the page closes.
  try {
    const stored = localStorage.getItem(KEY);
    if (stored === 'light' || stored === 'dark') theme.value = stored;
  } catch {}
  effect(() => {
    document.documentElement.dataset.theme = theme.value;
    try {
      if (theme.value === system) localStorage.removeItem(KEY);
      else localStorage.setItem(KEY, theme.value);
    } catch {}
  });
  return theme;
}
