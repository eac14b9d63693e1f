import { useComputed } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { Feature } from '../commands/command.ts';
import { useBackdrop } from '../controls/use-backdrop.ts';
import type { Studio } from '../studio.ts';
import { Caption } from './caption.tsx';
import { courseCommands } from './commands/course-commands.ts';
import { poseCommands } from './commands/pose-commands.ts';
import { toolCommands } from './commands/tool-commands.ts';
import { viewCommands } from './commands/view-commands.ts';
import { Compass } from './compass.tsx';
import { runStage } from './live-stage.ts';
import { runOverlay } from './overlay/overlay.ts';
import { Toolbar } from './toolbar.tsx';
import { watchPointer } from './tools/pointer.ts';
import { Desk } from './viewport-state.ts';
import './viewport.css';

/** The stage, in front of the backdrop. */
function Picture({
  desk,
  onDeadEnd,
}: {
  readonly desk: Desk;
  readonly onDeadEnd: (error: unknown) => void;
}): JSX.Element {
  const holder = useRef<HTMLDivElement>(null);
  const background = useBackdrop(useComputed(() => desk.studio.project.value.backdrop).value);
  useEffect(() => void runStage(desk, holder.current as Element).catch(onDeadEnd), []);
  return <div ref={holder} class="viewport-stage" style={{ background }} />;
}

/** The canvas over the stage, which shows the tools and takes the pointer and the focus. */
function Glass({ desk }: { readonly desk: Desk }): JSX.Element {
  const { studio } = desk;
  const glass = useRef<HTMLCanvasElement>(null);
  const cursor = useComputed(() => (desk.hot.value ? 'handle' : studio.tool.value));
  useEffect(() => {
    const canvas = glass.current as HTMLCanvasElement;
    const running = new AbortController();
    runOverlay(desk, canvas, running.signal);
    watchPointer(desk, canvas, running.signal);
    const stop = studio.opened.subscribe(
      () => studio.tool.peek() === 'course' && canvas.focus({ focusVisible: false }),
    );
    return () => {
      running.abort();
      stop();
    };
  }, []);
  return (
    <canvas
      ref={glass}
      class="viewport-glass"
      tabIndex={0}
      aria-label="The figure. Arrow keys orbit."
      data-cursor={cursor}
    />
  );
}

export function createViewport(studio: Studio, onDeadEnd: (error: unknown) => void): Feature {
  const desk = new Desk(studio);
  const commands = [
    ...toolCommands(desk),
    ...poseCommands(studio),
    ...courseCommands(desk),
    ...viewCommands(desk),
  ];
  return {
    commands,
    View: () => (
      <div class="viewport">
        <Toolbar desk={desk} commands={commands} />
        <div class="viewport-body">
          <Picture desk={desk} onDeadEnd={onDeadEnd} />
          <Glass desk={desk} />
          <Caption desk={desk} />
          <Compass camera={desk.camera} />
        </div>
      </div>
    ),
  };
}
