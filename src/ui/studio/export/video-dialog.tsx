import { type Signal, useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import {
  countFrames,
  type FrameRange,
  LONGEST_VIDEO,
  type Span,
  timeOfFrame,
  usualSpans,
} from '../../../project/playback/video-frames.ts';
import { formatCount } from '../../count.ts';
import { Dialog } from '../controls/dialog.tsx';
import { Remarks } from '../controls/remarks.tsx';
import { Check } from '../fields/check.tsx';
import { Choice } from '../fields/choice.tsx';
import { NumberField } from '../fields/number-field.tsx';
import { Row } from '../fields/row.tsx';
import { Slider } from '../fields/sliding-fields.tsx';
import { Preview } from '../preview/preview.tsx';
import type { Studio } from '../studio.ts';
import { decodeMusic } from '../timeline/music/decode-music.ts';
import { bitrateOf, QUALITIES } from './bitrate.ts';
import type { Size } from './capture/export-scene.ts';
import { formatSeconds } from './capture/time-left.ts';
import { exportVideo } from './export-file.ts';
import { Footer } from './footer.tsx';
import { FrameRows } from './frame-rows.tsx';
import { SpanRows } from './span-rows.tsx';
import { useAsync } from './use-async.ts';
import type { VideoNeeds } from './worker/video-formats.ts';
import { withWorker } from './worker/with-worker.ts';

export interface VideoSettings extends Size, Omit<FrameRange, 'span'>, Pick<VideoNeeds, 'extension'> {
  /** Whether a clip's camera keys decide the view. */
  readonly followsKeys: boolean;
  /** One of `QUALITIES`. */
  readonly quality: number;
  readonly hasMusic: boolean;
}

interface VideoDialogProps {
  readonly studio: Studio;
  /** They outlive the dialog. */
  readonly settings: Signal<VideoSettings>;
  readonly onClose: () => void;
}

const CAMERAS = [
  ["The clip's camera keys", true],
  ['The present view', false],
] as const;

/** For a single pose with no music. */
const STILL: Span = [0, 1];

function findFault(seconds: number): string | undefined {
  if (seconds === 0) return 'The video would end before it begins. Give it a later end.';
  if (seconds <= LONGEST_VIDEO) return undefined;
  return `A video can last ${formatSeconds(LONGEST_VIDEO)} at most. Export it in parts.`;
}

export function VideoDialog({ studio, settings, onClose }: VideoDialogProps): JSX.Element {
  const [project, clip, chosen] = [studio.project.peek(), studio.clip.peek(), settings.value];
  const { width, height, rate, repeats, quality, extension, hasMusic, followsKeys } = chosen;
  const change = (changes: Partial<VideoSettings>): void => {
    settings.value = { ...settings.peek(), ...changes };
  };
  const scene = useMemo(
    () => ({
      width,
      height,
      project,
      clip: followsKeys ? clip : { ...clip, camera: undefined },
      viewpoint: studio.presentView(),
    }),
    [width, height, followsKeys],
  );

  const { music } = project;
  const sound = useAsync(async () => music && decodeMusic(music.file), []);
  const musicEnd = music && sound.value && music.start + sound.value.duration;
  const [span, setSpan] = useState<Span>();
  const frameRange = { span: span ?? usualSpans(clip, musicEnd).at(0)?.[1] ?? STILL, rate, repeats };
  const frames = countFrames(frameRange, clip);
  const bitrate = bitrateOf(chosen, rate, frames / rate, quality);

  const choice = useAsync(
    async (signal) => {
      const sampleRate = music && hasMusic ? (await decodeMusic(music.file)).sampleRate : undefined;
      return withWorker(signal, (worker) =>
        worker.chooseVideoFormat({ width, height, bitrate, extension, sampleRate }),
      );
    },
    [width, height, bitrate, extension, hasMusic],
  );
  const formats = choice.value?.formats ?? [];
  const format = formats.find((other) => other.extension === extension) ?? choice.value?.format;
  const failure = findFault(frames / rate) ?? (!choice.isPending && choice.failure);

  const [share, setShare] = useState(0);
  const previewed = timeOfFrame(frameRange, clip, Math.round(share * Math.max(frames - 1, 0)));
  const time = useSignal(previewed);
  useLayoutEffect(() => {
    time.value = previewed;
  });

  return (
    <Dialog title="Export a video" class="export" onClose={onClose}>
      <div class="sides">
        <div class="monitor">
          <Preview scene={scene} time={time} />
          <Slider label="Frame to preview" value={share} onChange={setShare} />
        </div>
        <div class="settings">
          <FrameRows framing={chosen} step={2} most={4096} onChange={change} />
          {clip.camera && (
            <Row label="Camera">
              <Choice
                label="Camera"
                options={CAMERAS}
                chosen={followsKeys ? 0 : 1}
                onChoose={(followsKeys) => change({ followsKeys })}
              />
            </Row>
          )}
          <SpanRows
            frameRange={frameRange}
            clip={clip}
            musicEnd={musicEnd}
            onSpan={setSpan}
            onRepeats={(repeats) => change({ repeats })}
          />
          <Row label="Rate">
            <NumberField
              label="Frames a second"
              value={rate}
              min={1}
              max={120}
              onChange={(rate) => change({ rate })}
            />
            <span class="unit">frames a second</span>
          </Row>
          <Row label="Quality">
            <Choice
              label="Quality"
              options={QUALITIES}
              chosen={QUALITIES.findIndex(([, value]) => value === quality)}
              onChoose={(quality) => change({ quality })}
            />
          </Row>
          <Row label="Format">
            {format ? (
              <Choice
                label="Format"
                options={formats.map(({ title, extension }) => [title, extension])}
                chosen={formats.indexOf(format)}
                onChoose={(extension) => change({ extension })}
              />
            ) : (
              <span class="unit">{choice.isPending ? 'Checking this browser…' : 'None'}</span>
            )}
          </Row>
          {music && (
            <Row label="Music">
              <Check label={music.file.name} value={hasMusic} onChange={(hasMusic) => change({ hasMusic })} />
            </Row>
          )}
        </div>
      </div>
      <Remarks failure={failure} warnings={format?.caveats} />
      <Footer
        action="Export"
        isBlocked={!!failure}
        onAct={() => exportVideo(studio, scene, { frameRange, extension, bitrate, hasMusic })}
        onClose={onClose}
      >
        {clip.name}
        {clip.speed !== 1 && ` at ${clip.speed} × speed`}: {formatSeconds(frames / rate)},{' '}
        {formatCount(frames)} {frames === 1 ? 'frame' : 'frames'}
      </Footer>
    </Dialog>
  );
}
