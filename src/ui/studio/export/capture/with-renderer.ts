import { createStage, RigstageError } from '../../../../index.ts';
import { EXPORT_BACKEND, type ExportScene, prepareStage } from './export-scene.ts';

/** A larger troupe is drawn with simpler meshes where that does not show. */
const MAX_IN_FULL = 100;

export interface Capture {
  readonly scene: ExportScene;

  readonly signal: AbortSignal;
}

/**
 * Calls `work` with a function that draws the scene at a given time, on a stage of its own that is not in the page.
 * Nothing here waits for an animation frame or a timer, which a hidden tab would hold back.
 */
export async function withRenderer<Result>(
  { scene, signal }: Capture,
  work: (draw: (time: number) => Promise<ImageData>) => Promise<Result>,
): Promise<Result> {
  const { width, height, project } = scene;
  const detail = project.troupe.count > MAX_IN_FULL ? 'auto' : 'full';
  const stage = await createStage(document.createElement('div'), {
    backend: EXPORT_BACKEND,
    detail,
    controls: false,
  });
  let fault: Error | undefined;
  stage.on('error', (error) => {
    fault ??= error;
  });
  // The stage recovers, but the frame that it was drawing may be blank.
  stage.on('backend', () => {
    fault ??= new RigstageError(
      'gpu',
      'The GPU was reset meanwhile. Try again, at a smaller size if it happens again.',
    );
  });
  try {
    signal.throwIfAborted();
    signal.addEventListener('abort', () => stage.dispose());
    const show = await prepareStage(stage);
    await show(scene, 0);
    await stage.settled();
    return await work(async (time) => {
      const [, image] = await Promise.all([
        show(scene, time, false),
        stage.snapshot({ width, height, time }),
      ]);
      if (fault) throw fault;
      return image;
    });
  } finally {
    stage.dispose();
  }
}
