import { createTheme } from '../theme.ts';
import { exportCommands } from './export/export-commands.tsx';
import { openFiles } from './files/open-files.ts';
import { createOutliner } from './outliner/outliner.tsx';
import { Guide } from './shell/guide/guide.ts';
import { createShownPanel } from './shell/panel-tabs.tsx';
import { editCommands, pageCommands } from './shell/shell-commands.ts';
import { fileCommands } from './storage/file-commands.ts';
import { ProjectSwitcher } from './storage/project-switcher.ts';
import { Studio } from './studio.ts';
import { createTimeline } from './timeline/timeline.tsx';
import { createViewport } from './viewport/viewport.tsx';

/** Makes the studio's parts, and joins their commands into one table. `onFatalError` is called if nothing can draw. */
export function createStudio(onFatalError: (error: unknown) => void) {
  const studio = new Studio(createTheme());
  const switcher = new ProjectSwitcher(studio);
  studio.openFiles = (files) => openFiles(switcher, files);
  const guide = new Guide(switcher, new URLSearchParams(location.search));
  const features = {
    outliner: createOutliner(studio),
    viewport: createViewport(studio, onFatalError),
    timeline: createTimeline(studio),
  };
  studio.commands = [
    ...fileCommands(switcher),
    ...editCommands(studio),
    ...Object.values(features).flatMap(({ commands }) => commands),
    ...exportCommands(studio),
    ...pageCommands(studio, guide),
  ];
  // For trying things from the browser's console.
  Object.assign(window, { studio });
  studio.stage.subscribe((stage) => stage && Object.assign(window, { stage }));
  return { studio, switcher, guide, shownPanel: createShownPanel(studio), ...features };
}
