import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { IconButton } from '../icon.tsx';
import type { Viewer } from './viewer.ts';

const STEPS = 200;

function Timeline({ viewer }: { readonly viewer: Viewer }): JSX.Element {
  const { playing, position, duration } = viewer.playback;
  const playhead = useRef<HTMLDivElement>(null);
  // The clock's text keeps pace with the readout.
  void viewer.stats.value;

  // The compositor moves the playhead, so the page's thread does nothing between renders.
  useLayoutEffect(() => {
    if (!playhead.current || duration === 0) return;
    const frames = { transform: ['translateX(0)', 'translateX(100%)'] };
    const motion = playhead.current.animate(frames, { duration: duration * 1000, iterations: Infinity });
    if (playing) motion.startTime = performance.now() - position * 1000;
    else {
      motion.pause();
      motion.currentTime = position * 1000;
    }
    return () => motion.cancel();
  }, [playing, position, duration]);

  return (
    <>
      <div class="timeline">
        <div class="playhead" ref={playhead} />
        <input
          class="unseen"
          type="range"
          aria-label="Time in the clip"
          aria-valuetext={`${position.toFixed(2)} seconds`}
          disabled={duration === 0}
          max={STEPS}
          value={Math.round((position / (duration || 1)) * STEPS)}
          onInput={(event) => viewer.playback.scrub((event.currentTarget.valueAsNumber / STEPS) * duration)}
        />
      </div>
      <span class="clock note">
        {position.toFixed(playing ? 1 : 2)} / {duration.toFixed(playing ? 1 : 2)} s
      </span>
    </>
  );
}

export function Transport({ viewer }: { readonly viewer: Viewer }): JSX.Element {
  const { playback } = viewer;
  return (
    <div class="transport floating">
      <IconButton
        name={playback.playing ? 'pause' : 'play'}
        label={playback.playing ? 'Pause' : 'Play'}
        onClick={() => playback.toggle()}
      />
      <Timeline viewer={viewer} />
      <IconButton name="magnify" label="Close-up" onClick={() => viewer.closeUp()} />
      <IconButton name="frame" label="Reset view" onClick={() => viewer.resetView()} />
    </div>
  );
}
