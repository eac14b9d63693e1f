import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { messageOf } from '../../rig/error.ts';
import { DeadEnd } from '../dead-end.tsx';
import { DropOverlay } from '../file-inputs.tsx';
import { Header } from '../header.tsx';
import { Busy, Notice } from '../notice.tsx';
import { Hints } from './hints.tsx';
import { Readout } from './readout.tsx';
import { Settings } from './settings.tsx';
import { startViewer } from './start-viewer.ts';
import { Transport } from './transport.tsx';
import type { Viewer } from './viewer.ts';
import './viewer.css';

export function ViewerPage(): JSX.Element {
  const view = useRef<HTMLDivElement>(null);
  const [viewer, setViewer] = useState<Viewer>();
  const [failure, setFailure] = useState<string>();
  useEffect(() => {
    startViewer(view.current as Element, new URLSearchParams(location.search)).then(setViewer, (error) =>
      setFailure(messageOf(error)),
    );
  }, []);

  if (failure) return <DeadEnd reason={failure} />;
  const loading = viewer?.loading.value;
  const message = viewer?.message.value;
  return (
    <main class="viewer">
      <Header page="viewer" />
      <section class="panel" aria-label="Settings">
        {viewer && <Settings viewer={viewer} />}
        <Hints />
      </section>
      <section class="scene" aria-label="Stage">
        <div class="view" ref={view} />
        {viewer && <Readout viewer={viewer} />}
        <div class="messages">
          {!viewer && <Busy text="Starting…" />}
          {loading && <Busy text={`Loading ${loading.name}…`} />}
          {message && <Notice message={message} onDismiss={() => viewer.dismiss()} />}
        </div>
        {viewer && <Transport viewer={viewer} />}
      </section>
      {viewer && <DropOverlay onFiles={viewer.open} />}
    </main>
  );
}
