import type { Feature } from '../commands/command.ts';
import type { Studio } from '../studio.ts';
import { TimelineBar } from './bar/timeline-bar.tsx';
import { timelineCommands } from './commands/commands.ts';
import { DopeSheet } from './sheet/dope-sheet.ts';
import { SheetView } from './sheet/sheet-view.tsx';
import './bar/bar.css';
import './sheet/sheet.css';
import './rows/rows.css';
import './sheet/ruler.css';
import './curves/curves.css';

export function createTimeline(studio: Studio): Feature {
  const sheet = new DopeSheet(studio);
  const commands = timelineCommands(sheet);
  return {
    commands: Object.values(commands),
    View: () => (
      <div class="timeline">
        <TimelineBar sheet={sheet} commands={commands} />
        <SheetView sheet={sheet} fit={commands.fit} />
      </div>
    ),
  };
}
