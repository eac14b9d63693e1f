import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { createRobot } from '../../figures/index.ts';
import { createCourseProject } from '../../project/course-figure.ts';
import { projectFromRig } from '../../project/from-rig.ts';
import { messageOf } from '../../rig/error.ts';
import { Brand } from '../brand.tsx';
import { DeadEnd } from '../dead-end.tsx';
import { createExport } from './export/export.tsx';
import { MenuBar } from './shell/menu-bar.tsx';
import { NoticeStack } from './shell/notice-stack.tsx';
import { watchShortcuts } from './shortcuts.ts';
import { Studio } from './studio.ts';
import { createTheme } from './theme.ts';
import { createTimeline } from './timeline/timeline.tsx';
import { createViewport } from './viewport/viewport.tsx';
import './studio.css';

function assemble(onDeadEnd: (error: unknown) => void) {
  const studio = new Studio(createTheme());
  const viewport = createViewport(studio, onDeadEnd);
  const timeline = createTimeline(studio);
  const exporter = createExport(studio);
  studio.commands = [
    { name: 'Undo', menu: 'Edit', keys: ['Mod+z'], run: () => studio.undo() },
    { name: 'Redo', menu: 'Edit', keys: ['Mod+Shift+z'], run: () => studio.redo() },
    ...[viewport, timeline, exporter].flatMap(({ commands }) => commands),
  ];
  if (new URLSearchParams(location.search).get('scene') === 'arms') {
    const camera = {
      projection: 'orthographic',
      eye: [0, 0, 5],
      target: [0, 0, 0],
      fov: 40,
      height: 2,
    } as const;
    studio.open(createCourseProject(), { mode: 'animate', tool: 'course', selection: [0], camera });
  } else studio.open(projectFromRig(createRobot()), { mode: 'animate', clip: 2 });
  Object.assign(window, { studio });
  studio.stage.subscribe((stage) => stage && Object.assign(window, { stage }));
  return { studio, viewport, timeline, exporter };
}

export function StudioPage(): JSX.Element {
  const [failure, setFailure] = useState<string>();
  const [{ studio, viewport, timeline, exporter }] = useState(() =>
    assemble((error) => setFailure(messageOf(error))),
  );
  useEffect(() => watchShortcuts(studio, new AbortController().signal), []);
  if (failure) return <DeadEnd reason={failure} />;
  return (
    <main class="studio">
      <header class="top-bar">
        <Brand />
        <MenuBar commands={studio.commands} />
      </header>
      <section class="outliner-area" data-area="outliner" aria-label="Outliner" />
      <section class="viewport-area" data-area="viewport" aria-label="Viewport">
        <viewport.View />
        <NoticeStack notices={studio.notices} />
      </section>
      <section class="inspector-area" aria-label="Inspector" />
      <section class="timeline-area" data-area="timeline" aria-label="Timeline">
        <timeline.View />
      </section>
      <exporter.View />
      {studio.dialog.value}
    </main>
  );
}
