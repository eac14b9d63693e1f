import { useComputed, useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { compile } from '../../../../project/compile.ts';
import { frameTroupe } from '../../../../project/playback/viewpoint.ts';
import type { ProjectClip } from '../../../../project/project.ts';
import { formatCount } from '../../../count.ts';
import { PlayButton, usePlayback } from '../../preview/playback.tsx';
import { Preview } from '../../preview/preview.tsx';
import type { Studio } from '../../studio.ts';

interface RowPlayerProps {
  readonly studio: Studio;
  /** A key for each row, from 0 to its end. */
  readonly clip: ProjectClip;
  readonly secondsPerRow: number;
}

const SHAPE = { width: 4, height: 3 };

/** The figure alone, playing rows of pose text. It can be paused, stepped through and orbited. */
export function RowPlayer({ studio, clip, secondsPerRow }: RowPlayerProps): JSX.Element {
  // The view is chosen once, so that editing the map does not undo the user's orbit.
  const set = useMemo(() => {
    const whole = studio.project.peek();
    const project = { ...whole, troupe: { ...whole.troupe, count: 1 } };
    const rig = compile({ ...project, clips: [clip] });
    const viewpoint = frameTroupe(rig, project.troupe, SHAPE.width / SHAPE.height, studio.camera.peek());
    return { ...SHAPE, project, viewpoint };
  }, []);
  const scene = useMemo(() => ({ ...set, clip }), [clip]);

  const { time, ...playback } = usePlayback(clip.duration);
  const tempo = useSignal(secondsPerRow);
  tempo.value = secondsPerRow;
  const row = useComputed(() => Math.round(time.value / tempo.value) + 1);
  const count = Math.round(clip.duration / secondsPerRow) + 1;
  return (
    <div class="monitor">
      <Preview scene={scene} time={time} controls />
      <div class="transport">
        <PlayButton {...playback} />
        <input
          type="range"
          aria-label="Row to preview"
          min={1}
          max={count}
          value={row.value}
          onInput={(event) => {
            playback.setPlaying(false);
            time.value = (event.currentTarget.valueAsNumber - 1) * secondsPerRow;
          }}
        />
        <span class="note">
          Row {formatCount(row.value)} of {formatCount(count)}
        </span>
      </div>
    </div>
  );
}
