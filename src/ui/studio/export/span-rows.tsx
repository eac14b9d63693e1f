import type { JSX } from 'preact';
import { type FrameRange, type Span, usualSpans } from '../../../project/playback/video-frames.ts';
import type { ProjectClip } from '../../../project/project.ts';
import { Check } from '../fields/check.tsx';
import { Choice } from '../fields/choice.tsx';
import { NumberField } from '../fields/number-field.tsx';
import { Row } from '../fields/row.tsx';

interface SpanRowsProps {
  readonly frameRange: FrameRange;
  readonly clip: ProjectClip;
  /** In seconds of the clip. */
  readonly musicEnd?: number;
  readonly onSpan: (span: Span) => void;
  readonly onRepeats: (repeats: boolean) => void;
}

export function SpanRows({ frameRange, clip, musicEnd, onSpan, onRepeats }: SpanRowsProps): JSX.Element {
  const [from, to] = frameRange.span;
  const spans = usualSpans(clip, musicEnd);
  const chosen = spans.findIndex(([, span]) => span[0] === from && span[1] === to);
  return (
    <>
      <Row label="Length">
        <Choice label="Length" options={spans} chosen={chosen} onChoose={onSpan} />
      </Row>
      <Row label="">
        <NumberField label="From" value={from} min={0} step={0.5} onChange={(time) => onSpan([time, to])} />
        <span class="unit">to</span>
        <NumberField label="To" value={to} min={0} step={0.5} onChange={(time) => onSpan([from, time])} />
        <span class="unit">s</span>
      </Row>
      {clip.duration > 0 && (
        <Row label="">
          <Check label="Repeat the clip past its end" value={frameRange.repeats} onChange={onRepeats} />
        </Row>
      )}
    </>
  );
}
