import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { messageOf } from '../../rig/error.ts';
import { FatalError } from '../controls/fatal-error.tsx';
import { DropOverlay } from '../files/drop-overlay.tsx';
import { watchShortcuts } from './commands/shortcuts.ts';
import { createStudio } from './create-studio.ts';
import { Inspector } from './inspector/inspector.tsx';
import { GuideBar } from './shell/guide/guide-bar.tsx';
import { JobStack, NoticeStack } from './shell/notice-stack.tsx';
import { PanelTabs } from './shell/panel-tabs.tsx';
import { Splitter } from './shell/splitter.tsx';
import { StatusBar } from './shell/status-bar.tsx';
import { TopBar } from './shell/top-bar.tsx';
import { openAtStart } from './storage/open-at-start.ts';
import './studio.css';
import './shell/shell.css';
import './shell/small-screens.css';
import './fields/fields.css';

export function StudioPage(): JSX.Element {
  const [failure, setFailure] = useState<string>();
  const [{ studio, switcher, guide, shownPanel, outliner, viewport, timeline }] = useState(() =>
    createStudio((error) => setFailure(messageOf(error))),
  );
  useEffect(() => {
    const listening = new AbortController();
    watchShortcuts(studio, listening.signal);
    void openAtStart(switcher, new URLSearchParams(location.search));
    return () => listening.abort();
  }, []);

  if (failure) return <FatalError reason={failure} />;
  return (
    <main class="studio" data-panel={shownPanel}>
      <header class="top-area">
        <TopBar switcher={switcher} />
        <GuideBar guide={guide} />
      </header>
      <section class="outliner-area" data-area="outliner" aria-label="Outliner">
        <outliner.View />
        <Splitter studio={studio} panel="outliner" />
      </section>
      <section class="viewport-area" data-area="viewport" aria-label="Viewport">
        <viewport.View />
        <JobStack notices={studio.notices} />
      </section>
      <section class="inspector-area" aria-label="Inspector">
        <Inspector studio={studio} />
        <NoticeStack notices={studio.notices} />
        <Splitter studio={studio} panel="inspector" />
      </section>
      <section class="timeline-area" data-area="timeline" aria-label="Timeline">
        <timeline.View />
        <Splitter studio={studio} panel="timeline" />
      </section>
      <StatusBar switcher={switcher} />
      <PanelTabs shown={shownPanel} />

      {studio.dialog.value}
      <DropOverlay
        what="Parts, a model, a folder, a zip, music, pictures, poses or a project"
        onFiles={studio.openFiles}
      />
    </main>
  );
}
