import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { Feature } from '../commands/command.ts';
import type { Studio } from '../studio.ts';
import { TimelineBar } from './bar/timeline-bar.tsx';
import { type BarProps, timelineCommands } from './commands/commands.ts';
import { DopeSheet } from './sheet/dope-sheet.ts';
import { watchPinch } from './sheet/pinch.ts';
import { SheetView } from './sheet/sheet-view.tsx';
import './bar/bar.css';
import './sheet/sheet.css';
import './rows/rows.css';
import './sheet/ruler.css';
import './curves/curves.css';

function Timeline({ sheet, commands }: BarProps): JSX.Element {
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const listening = new AbortController();
    watchPinch(sheet, element.current as HTMLElement, listening.signal);
    return () => listening.abort();
  }, []);
  return (
    <div ref={element} class="timeline">
      <TimelineBar sheet={sheet} commands={commands} />
      <SheetView sheet={sheet} fit={commands.fit} />
    </div>
  );
}

export function createTimeline(studio: Studio): Feature {
  const sheet = new DopeSheet(studio);
  const commands = timelineCommands(sheet);
  return {
    commands: Object.values(commands),
    View: () => <Timeline sheet={sheet} commands={commands} />,
  };
}
