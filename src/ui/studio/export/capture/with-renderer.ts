import { createStage, RigstageError } from '../../../../index.ts';
import { EXPORT_BACKEND, prepareStage, type Take } from './export-scene.ts';

/** A larger troupe is drawn with simpler meshes where that does not show. */
const MOST_IN_FULL = 100;

export interface Shoot {
  readonly take: Take;

  readonly signal: AbortSignal;
}

/**
 * Lends `work` a function that draws the take at a time, on a stage of its own that is not in the page.
 * Nothing here waits for an animation frame or a timer, which a hidden tab would hold back.
 */
export async function withCamera<Result>(
  { take, signal }: Shoot,
  work: (draw: (time: number) => Promise<ImageData>) => Promise<Result>,
): Promise<Result> {
  const { width, height, project } = take;
  const detail = project.troupe.count > MOST_IN_FULL ? 'auto' : 'full';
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
    await show(take, 0);
    await stage.settled();
    return await work(async (time) => {
      const [, image] = await Promise.all([show(take, time, false), stage.snapshot({ width, height, time })]);
      if (fault) throw fault;
      return image;
    });
  } finally {
    stage.dispose();
  }
}
