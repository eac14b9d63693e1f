import type { Feature } from '../command.ts';
import type { Studio } from '../studio.ts';
import { TimelineBar } from './bar/timeline-bar.tsx';
import { timelineCommands } from './commands/commands.ts';
import { Sheet } from './sheet.ts';
import { SheetView } from './sheet-view.tsx';
import './bar/bar.css';
import './sheet.css';
import './rows.css';
import './ruler.css';
import './curves/curves.css';

export function createTimeline(studio: Studio): Feature {
  const sheet = new Sheet(studio);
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
