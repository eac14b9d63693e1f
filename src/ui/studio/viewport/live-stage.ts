import { effect } from '@preact/signals';
import { type BackendChoice, createStage, type RigstageError } from '../../../index.ts';
import { nextTask } from '../../../rig/threads/time-slice.ts';
import { asyncSignal } from '../state/async-signal.ts';
import { StageSync } from './stage-sync.ts';
import type { ViewportState } from './viewport-state.ts';

/** A worker that stops this many times within so many milliseconds is not started again unasked. */
const MAX_STOPS = 3;
const STOPS_WITHIN = 30_000;
const STOPPED = 'The viewport has stopped';

/** Keeps a stage in `element` in step with the studio, and replaces it if its worker dies. Rejects if none can start. */
export async function runStage(
  { studio, camera, showsGrid, drawn }: ViewportState,
  element: Element,
): Promise<void> {
  const { notices } = studio;
  let stops: number[] = [];
  // A project goes to the stage a task after it opens, since the panels have enough to do in that one.
  const ready = asyncSignal(-1, () => {
    const opened = studio.opened.value;
    return nextTask().then(() => opened);
  });

  async function start(backend: BackendChoice): Promise<void> {
    const stage = await createStage(element, { backend, controls: false });
    const stageSync = await StageSync.start(stage).catch((error) => {
      stage.dispose();
      throw error;
    });
    const report = (error: RigstageError): void => {
      if (studio.stage.peek() !== stage) return;
      if (error.code !== 'worker') return void notices.fail('Could not show the figure', error);
      stopFollowing();
      studio.stage.value = undefined;
      stage.dispose();
      stops = [...stops.filter((time) => time > performance.now() - STOPS_WITHIN), performance.now()];
      const again = stage.backend === 'webgl2' ? 'webgl2' : 'auto';
      if (stops.length < MAX_STOPS) restart(again);
      else giveUp(error, again);
    };
    stage.on('error', report);
    let expected = drawn.peek();
    const stopFollowing = effect(() => {
      const opened = studio.opened.value;
      if (ready.value !== opened) return;
      const showing = {
        ...studio.project.value,
        rig: studio.displayed.stageRig.value,
        time: studio.playhead.value,
        viewpoint: camera.shown.value,
        aspect: camera.aspect.value,
        hasGrid: showsGrid.value,
      };
      const shown = stageSync.show(showing).catch(report);
      if (opened === expected || showing.parts.length === 0) return;
      expected = opened;
      void shown.then(() => {
        drawn.value = opened;
      });
    });
    studio.stage.value = stage;
  }

  function restart(backend: BackendChoice): void {
    notices.dismiss(STOPPED);
    start(backend).then(
      () => notices.say('The viewport was restarted. Your work is as it was.'),
      (error) => giveUp(error, backend),
    );
  }

  function giveUp({ message }: Error, backend: BackendChoice): void {
    notices.show({
      kind: 'error',
      title: STOPPED,
      lines: [message, 'Your work is safe, and can still be saved.'],
      action: { name: 'Start it again', run: () => restart(backend) },
    });
  }

  // 'auto' tries WebGPU first, and can say why it had to do without.
  await start(new URLSearchParams(location.search).get('backend') === 'webgl2' ? 'webgl2' : 'auto');
}
