import type { JSX } from 'preact';
import { Choice } from '../fields/choice.tsx';
import { NumberField } from '../fields/number-field.tsx';
import { Row } from '../fields/row.tsx';
import type { Size } from './capture/export-scene.ts';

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

interface FrameRowsProps {
  readonly framing: Size;
  /** Pixels on a side: a multiple of `step`, up to `most`. */
  readonly step: number;
  readonly most: number;
  readonly onChange: (changes: Partial<Size>) => void;
}

export function FrameRows({ framing, step, most, onChange }: FrameRowsProps): JSX.Element {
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
    </>
  );
}
