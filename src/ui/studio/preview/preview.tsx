import { effect, type ReadonlySignal, useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { createStage } from '../../../index.ts';
import { messageOf } from '../../../rig/error.ts';
import { Busy } from '../../controls/notice.tsx';
import { latestOnly } from '../../latest-only.ts';
import { useBackdrop } from '../controls/use-backdrop.ts';
import { EXPORT_BACKEND, type ExportScene, prepareStage } from '../export/capture/export-scene.ts';

interface PreviewProps {
  readonly scene: ExportScene;
  /** Seconds of the clip. */
  readonly time: ReadonlySignal<number>;
  /** Whether the user may orbit. */
  readonly controls?: boolean;
}

/** A small preview of an export, on a stage of its own, with the export's aspect ratio. */
export function Preview({ scene, time, controls = false }: PreviewProps): JSX.Element {
  const element = useRef<HTMLDivElement>(null);
  const shown = useSignal(scene);
  const [failure, setFailure] = useState<string>();
  const [isDrawn, setDrawn] = useState(false);
  useEffect(() => {
    shown.value = scene;
  }, [scene]);

  useEffect(() => {
    let isGone = false;
    let stop: (() => void) | undefined;
    const fail = (error: unknown): void => void (isGone || setFailure(messageOf(error)));
    const starting = createStage(element.current, { backend: EXPORT_BACKEND, controls });
    starting
      .then(prepareStage)
      .then((show) => {
        const showLatest = latestOnly(([scene, time]: [ExportScene, number]) =>
          show(scene, time).then(() => setDrawn(true), fail),
        );
        if (!isGone) stop = effect(() => void showLatest([shown.value, time.value]));
      })
      .catch(fail);
    return () => {
      isGone = true;
      stop?.();
      starting.then((stage) => stage.dispose(), fail);
    };
  }, []);

  const background = useBackdrop(scene.project.backdrop);
  return (
    <div class="preview">
      <div
        ref={element}
        role="img"
        aria-label="Preview"
        aria-busy={!isDrawn}
        style={{ '--aspect': scene.width / scene.height, ...(!scene.isTransparent && { background }) }}
      />
      {failure ? <p role="alert">{failure}</p> : !isDrawn && <Busy text="Drawing…" />}
    </div>
  );
}
