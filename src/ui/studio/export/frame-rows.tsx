import type { JSX } from 'preact';
import { toViewpoint, type Viewpoint } from '../../../project/playback/viewpoint.ts';
import type { ProjectClip } from '../../../project/project.ts';
import { Choice } from '../fields/choice.tsx';
import { NumberField } from '../fields/number-field.tsx';
import { Row } from '../fields/row.tsx';
import type { Studio } from '../studio.ts';
import type { Size } from './capture/export-scene.ts';

/** What the dialogs for a video and a picture share. */
export interface Framing extends Size {
  /** Whether a clip's camera keys decide the view. */
  readonly followsKeys: boolean;
}

const SIZES = (
  [
    ['Small', 640, 360],
    ['HD', 1280, 720],
    ['Full HD', 1920, 1080],
    ['4K', 3840, 2160],
    ['Square', 1080, 1080],
    ['Upright', 1080, 1920],
  ] as const
).map(([title, width, height]) => [`${title}, ${width} × ${height}`, { width, height }] as const);

const CAMERAS = [
  ["The clip's camera keys", true],
  ['The present view', false],
] as const;

export function framedClip(clip: ProjectClip, { followsKeys }: Framing): ProjectClip {
  return followsKeys ? clip : { ...clip, camera: undefined };
}

/** The studio's own record of the view is empty until the user moves it, and camera keys override it. */
export function presentView({ camera, clip, stage }: Studio): Viewpoint | undefined {
  const [moved, shown] = [camera.peek(), stage.peek()?.camera];
  return (moved && !clip.peek().camera) || !shown ? moved : toViewpoint(shown);
}

interface FrameRowsProps {
  readonly framing: Framing;
  readonly hasCameraKeys: boolean;
  /** Pixels on a side: a multiple of `step`, up to `most`. */
  readonly step: number;
  readonly most: number;
  readonly onChange: (changes: Partial<Framing>) => void;
}

export function FrameRows({ framing, hasCameraKeys, step, most, onChange }: FrameRowsProps): JSX.Element {
  const field = (label: string, side: keyof Size): JSX.Element => (
    <NumberField
      label={label}
      grip={label[0]}
      value={framing[side]}
      step={step}
      min={16}
      max={most}
      isWhole
      onChange={(pixels) => onChange({ [side]: pixels })}
    />
  );
  const size = SIZES.findIndex(
    ([, { width, height }]) => width === framing.width && height === framing.height,
  );
  return (
    <>
      <Row label="Size">
        <Choice label="Size" options={SIZES} chosen={size} onChoose={onChange} />
      </Row>
      <Row label="">
        {field('Width', 'width')}
        {field('Height', 'height')}
      </Row>
      {hasCameraKeys && (
        <Row label="Camera">
          <Choice
            label="Camera"
            options={CAMERAS}
            chosen={framing.followsKeys ? 0 : 1}
            onChoose={(followsKeys) => onChange({ followsKeys })}
          />
        </Row>
      )}
    </>
  );
}
