import { fitBeat } from '../../../../project/music/tap-tempo.ts';
import type { Studio } from '../../studio.ts';

export const BEATS_PER_MINUTE = { min: 20, max: 400 };

/** Returns a function to call on each beat, with the second of the page's clock. Taps in a row undo as one. */
export function createTapTempo(studio: Studio): (now: number) => void {
  let round = { taps: [] as number[], playhead: undefined as number | undefined };
  return (now) => {
    const gap = now - (round.taps.at(-1) ?? -Infinity);
    if (gap < 60 / BEATS_PER_MINUTE.max) return;
    if (gap > 60 / BEATS_PER_MINUTE.min) {
      round = { taps: [], playhead: studio.playing.value ? studio.playhead.value : undefined };
    }
    const { taps, playhead } = round;
    taps.push(now);
    if (taps.length < 4) return studio.notices.say('Keep tapping on the beat…');
    // Tapping along with playback also places the bars: the first tap begins one.
    const speed = playhead === undefined ? 1 : studio.clip.value.speed;
    const { length, first } = fitBeat(taps.map((tap) => (tap - taps[0]) * speed));
    const beatsPerMinute = Math.round(600 / length) / 10;
    const { tempo } = studio.project.value;
    const bar = (60 / beatsPerMinute) * tempo.beatsPerBar;
    const firstBeat =
      playhead === undefined ? tempo.firstBeat : Number(((playhead + first) % bar).toFixed(3));
    const tapped = { ...tempo, beatsPerMinute, firstBeat, division: tempo.division || 1 };
    studio.edit('tap the tempo', (project) => ({ ...project, tempo: tapped }), round);
    studio.notices.say(`${beatsPerMinute} beats a minute, from ${taps.length} taps`);
  };
}
