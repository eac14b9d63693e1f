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
import { ViewportState } from './viewport-state.ts';
import './viewport.css';

/** The stage, in front of the backdrop. */
function Picture({
  viewport,
  onFatalError,
}: {
  readonly viewport: ViewportState;
  readonly onFatalError: (error: unknown) => void;
}): JSX.Element {
  const holder = useRef<HTMLDivElement>(null);
  const background = useBackdrop(useComputed(() => viewport.studio.project.value.backdrop).value);
  useEffect(() => void runStage(viewport, holder.current as Element).catch(onFatalError), []);
  return <div ref={holder} class="viewport-stage" style={{ background }} />;
}

/** The canvas over the stage, which shows the tools and takes the pointer and the focus. */
function OverlayCanvas({ viewport }: { readonly viewport: ViewportState }): JSX.Element {
  const { studio } = viewport;
  const overlay = useRef<HTMLCanvasElement>(null);
  const cursor = useComputed(() => (viewport.hovered.value ? 'handle' : studio.tool.value));
  useEffect(() => {
    const canvas = overlay.current as HTMLCanvasElement;
    const running = new AbortController();
    runOverlay(viewport, canvas, running.signal);
    watchPointer(viewport, canvas, running.signal);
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
      ref={overlay}
      class="viewport-overlay"
      tabIndex={0}
      aria-label="The figure. Arrow keys orbit."
      data-cursor={cursor}
    />
  );
}

export function createViewport(studio: Studio, onFatalError: (error: unknown) => void): Feature {
  const viewport = new ViewportState(studio);
  const commands = [
    ...toolCommands(viewport),
    ...poseCommands(studio),
    ...courseCommands(viewport),
    ...viewCommands(viewport),
  ];
  return {
    commands,
    View: () => (
      <div class="viewport">
        <Toolbar viewport={viewport} commands={commands} />
        <div class="viewport-body">
          <Picture viewport={viewport} onFatalError={onFatalError} />
          <OverlayCanvas viewport={viewport} />
          <Caption viewport={viewport} />
          <Compass camera={viewport.camera} />
        </div>
      </div>
    ),
  };
}
