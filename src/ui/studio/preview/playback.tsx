import { type Signal, useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { clipTime } from '../../../rig/clip.ts';
import { IconButton } from '../../controls/icon.tsx';

interface Playback {
  /** Seconds. */
  readonly time: Signal<number>;
  readonly isPlaying: boolean;
  readonly setPlaying: (isPlaying: boolean) => void;
}

/** The clock of a preview, which loops over `duration` seconds. */
export function usePlayback(duration: number): Playback {
  const time = useSignal(0);
  const [isPlaying, setPlaying] = useState(() => !matchMedia('(prefers-reduced-motion)').matches);
  useEffect(() => {
    time.value = Math.min(time.peek(), duration);
    if (!isPlaying) return;
    const began = performance.now() - 1000 * time.peek();
    let frame = requestAnimationFrame(function advance() {
      time.value = clipTime(duration, (performance.now() - began) / 1000, true);
      frame = requestAnimationFrame(advance);
    });
    return () => cancelAnimationFrame(frame);
  }, [isPlaying, duration]);

  return { time, isPlaying, setPlaying };
}

export function PlayButton({ isPlaying, setPlaying }: Omit<Playback, 'time'>): JSX.Element {
  return (
    <IconButton
      name={isPlaying ? 'pause' : 'play'}
      label={isPlaying ? 'Pause the preview' : 'Play the preview'}
      onClick={() => setPlaying(!isPlaying)}
    />
  );
}
