import type { Signal } from '@preact/signals';
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { Dialog } from '../controls/dialog.tsx';
import { Check } from '../fields/check.tsx';
import { Row } from '../fields/row.tsx';
import type { Studio } from '../studio.ts';
import { formatSeconds } from './capture/time-left.ts';
import { exportPicture } from './export-file.ts';
import { Footer } from './footer.tsx';
import { FrameRows, type Framing, framedClip, presentView } from './frame-rows.tsx';
import { Preview } from './preview.tsx';

export interface PictureSettings extends Framing {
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
  const clip = isAtRest ? { ...posed, channels: [], camera: undefined } : posed;
  const scene = useMemo(
    () => ({
      ...chosen,
      project: studio.project.peek(),
      clip: framedClip(clip, chosen),
      viewpoint: presentView(studio),
    }),
    [chosen],
  );
  const time = studio.playhead.peek();

  return (
    <Dialog title="Export a picture" class="export" onClose={onClose}>
      <div class="sides">
        <Preview scene={scene} time={studio.playhead} />
        <div class="settings">
          <FrameRows framing={chosen} hasCameraKeys={!!clip.camera} step={1} most={8192} onChange={change} />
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
