import type { JSX } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { Segments } from '../../controls/segments.tsx';
import { JointPanel } from './joint-panel.tsx';
import { ScenePanel } from './scene-panel.tsx';
import type { StudioProps } from './section.tsx';
import './inspector.css';

export function Inspector({ studio }: StudioProps): JSX.Element {
  const [tab, setTab] = useState<'joint' | 'scene'>('scene');
  const selection = studio.selection.value;
  const opened = studio.opened.value;
  useLayoutEffect(() => setTab('scene'), [opened]);
  useLayoutEffect(() => {
    if (selection.length > 0) setTab('joint');
  }, [selection, opened]);
  const Panel = tab === 'joint' ? JointPanel : ScenePanel;
  return (
    <>
      <header class="panel-head">
        <Segments
          label="Inspect"
          options={{ joint: 'Joint', scene: 'Scene' }}
          value={tab}
          onChoose={setTab}
        />
      </header>
      <div class="inspector">
        <Panel studio={studio} />
      </div>
    </>
  );
}
