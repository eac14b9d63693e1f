import { type Signal, signal } from '@preact/signals';
import type { JSX } from 'preact';
import { Glyph } from '../../controls/icon.tsx';
import type { Studio } from '../studio.ts';

const TABS = {
  outliner: { title: 'Joints', icon: 'M4 5h8M7 5v14h4M7 12h4M15 12h5M15 19h5' },
  inspector: { title: 'Inspector', icon: 'M4 7h16M4 17h16M9 4v6M15 14v6' },
  timeline: { title: 'Timeline', icon: 'M3 12h4M17 12h4M12 7l5 5-5 5-5-5z' },
};

type Panel = keyof typeof TABS;

/** The one panel that a phone shows, if any. A change of mode brings up the panel in which that mode's work is done. */
export function createShownPanel(studio: Studio): Signal<Panel | undefined> {
  const shown = signal<Panel | undefined>('outliner');
  studio.mode.subscribe((mode) => {
    if (shown.peek()) shown.value = mode === 'rig' ? 'outliner' : 'timeline';
  });
  return shown;
}

/** Shown only on a phone. The tab of the open panel folds it away, which leaves the screen to the viewport. */
export function PanelTabs({ shown }: { readonly shown: Signal<Panel | undefined> }): JSX.Element {
  return (
    <nav class="panel-tabs" aria-label="Panels">
      {(Object.keys(TABS) as Panel[]).map((panel) => (
        <button
          key={panel}
          type="button"
          aria-pressed={shown.value === panel}
          onClick={() => {
            shown.value = shown.value === panel ? undefined : panel;
          }}
        >
          <Glyph path={TABS[panel].icon} />
          {TABS[panel].title}
        </button>
      ))}
    </nav>
  );
}
