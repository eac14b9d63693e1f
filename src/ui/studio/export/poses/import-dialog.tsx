import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { baseName, stemOf } from '../../../../formats/files/paths.ts';
import { Busy } from '../../../controls/notice.tsx';
import { Dialog } from '../../controls/dialog.tsx';
import { Remarks } from '../../controls/remarks.tsx';
import type { Studio } from '../../studio.ts';
import { useAsync } from '../use-async.ts';
import { withWorker } from '../worker/with-worker.ts';
import { MapForm } from './map-form.tsx';
import { WidthRow } from './map-rows.tsx';

interface ImportDialogProps {
  readonly studio: Studio;
  readonly file: File;
  readonly onClose: () => void;
}

const USUAL_WIDTH = 20;

/** Reads pose text, asks for its width if need be, and then for its map. */
export function ImportDialog({ studio, file, onClose }: ImportDialogProps): JSX.Element {
  const [width, setWidth] = useState<number>();
  const typed = useSignal(studio.project.peek().columnMaps[0]?.columns.length ?? USUAL_WIDTH);
  const read = useAsync(
    (signal) => withWorker(signal, (worker) => worker.readPoseText(file, width)),
    [width],
  );
  const firstWidth = useRef<number | undefined>(undefined);
  const title = `Import ${baseName(file.name)}`;
  const readAs = (columns: number): void => {
    typed.value = columns;
    setWidth(columns);
  };

  // Each step is a dialog of its own, so that its main button takes the focus.
  if (read.value) {
    firstWidth.current ??= read.value.rows[0].length;
    return (
      <Dialog key="map" title={title} class="export poses" onClose={onClose}>
        <MapForm
          studio={studio}
          name={stemOf(file.name)}
          text={read.value}
          firstWidth={firstWidth.current}
          isStale={read.isPending}
          onWidth={readAs}
          onClose={onClose}
        />
      </Dialog>
    );
  }
  if (read.isPending) {
    return (
      <Dialog key="reading" title={title} onClose={onClose}>
        <Busy text="Reading the rows…" />
      </Dialog>
    );
  }
  const failure = read.failure && `${baseName(file.name)}: ${read.failure}`;
  if (failure && width === undefined) {
    return (
      <Dialog key="failure" title={title} class="export question" onClose={onClose}>
        <Remarks failure={failure} />
        <footer>
          <button type="button" onClick={onClose}>
            OK
          </button>
        </footer>
      </Dialog>
    );
  }
  return (
    <Dialog key="width" title={title} class="export question" onClose={onClose}>
      {!failure && (
        <p>This file has no line breaks, so it does not tell where a pose ends. How many angles make one?</p>
      )}
      <Remarks failure={failure} />
      <form
        onSubmit={(event) => {
          event.preventDefault();
          setWidth(typed.value);
        }}
      >
        <WidthRow
          value={typed.value}
          onChange={(columns) => {
            typed.value = columns;
          }}
        />
        <footer>
          <button type="button" onClick={onClose}>
            Cancel
          </button>
          <button type="submit" class="primary">
            Continue
          </button>
        </footer>
      </form>
    </Dialog>
  );
}
