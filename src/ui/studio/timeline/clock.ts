import { computed, effect, type Signal, signal, untracked } from '@preact/signals';
import { playbackFrom, rangeOf, SHORTEST_RANGE, timeAt } from '../../../project/playback/playback.ts';
import type { Studio } from '../studio.ts';
import type { MusicPlayer, TimeSource } from './music/music-player.ts';

function silentTime(): TimeSource {
  const began = performance.now();
  return { elapsed: () => (performance.now() - began) / 1000, stop() {} };
}

/** Moves the playhead on each frame while the studio plays. Music that is heard keeps the time. */
export class Clock {
  readonly repeats: Signal<boolean>;
  /** While the user holds the playhead. Playback goes on from where it is let go. */
  readonly isHeld = signal(false);

  constructor(studio: Studio, player: Pick<MusicPlayer, 'play'>) {
    this.repeats = studio.settings.repeats;
    const [start, end] = [0, 1].map((side) => computed(() => rangeOf(studio.clip.value)[side]));
    const speed = computed(() => studio.clip.value.speed);
    const jumps = signal(0);
    effect(() => {
      if (!studio.playing.value || this.isHeld.value) return;
      jumps.value;
      if (end.value - start.value < SHORTEST_RANGE) {
        studio.playing.value = false;
        studio.notices.say('Nothing to play yet: key a second pose, or give the clip a length.');
        return;
      }
      untracked(() => studio.setMode('animate'));
      let shown = studio.playhead.peek();
      const playback = playbackFrom([start.value, end.value], shown, speed.value, this.repeats.value);
      const switcher = player.play(playback) ?? silentTime();
      const tick = (): void => {
        frame = requestAnimationFrame(tick);
        if (studio.playhead.peek() !== shown) {
          jumps.value++;
          return;
        }
        shown = timeAt(playback, switcher.elapsed());
        studio.seek(shown);
        if (shown === playback.range[1] && !playback.repeats) studio.playing.value = false;
      };
      let frame = requestAnimationFrame(tick);
      return () => {
        cancelAnimationFrame(frame);
        switcher.stop();
      };
    });
  }
}
