import type { Signal } from '@preact/signals';
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { Dialog } from '../controls/dialog.tsx';
import { Check } from '../fields/check.tsx';
import { Row } from '../fields/row.tsx';
import { Preview } from '../preview/preview.tsx';
import type { Studio } from '../studio.ts';
import type { Size } from './capture/export-scene.ts';
import { formatSeconds } from './capture/time-left.ts';
import { exportPicture } from './export-file.ts';
import { Footer } from './footer.tsx';
import { FrameRows } from './frame-rows.tsx';

export interface PictureSettings extends Size {
  readonly isTransparent: boolean;
}

interface PictureDialogProps {
  readonly studio: Studio;
  /** They outlive the dialog. */
  readonly settings: Signal<PictureSettings>;
  readonly onClose: () => void;
}

export function PictureDialog({ studio, settings, onClose }: PictureDialogProps): JSX.Element {
  const chosen = settings.value;
  const change = (changes: Partial<PictureSettings>): void => {
    settings.value = { ...settings.peek(), ...changes };
  };
  const isAtRest = studio.mode.peek() === 'rig';
  const posed = studio.displayed.clip.peek();
  const clip = { ...posed, camera: undefined, ...(isAtRest && { channels: [] }) };
  const scene = useMemo(
    () => ({
      ...chosen,
      project: studio.project.peek(),
      clip,
      viewpoint: studio.presentView(),
    }),
    [chosen],
  );
  const time = studio.playhead.peek();

  return (
    <Dialog title="Export a picture" class="export" onClose={onClose}>
      <div class="sides">
        <Preview scene={scene} time={studio.playhead} />
        <div class="settings">
          <FrameRows framing={chosen} step={1} most={8192} onChange={change} />
          <Row label="Backdrop">
            <Check
              label="Transparent, with no floor"
              value={chosen.isTransparent}
              onChange={(isTransparent) => change({ isTransparent })}
            />
          </Row>
        </div>
      </div>
      <Footer action="Export" onAct={() => exportPicture(studio, scene, time)} onClose={onClose}>
        A PNG of {isAtRest ? 'the rest pose' : `${clip.name} at ${formatSeconds(time)}`}
      </Footer>
    </Dialog>
  );
}
