import type { JSX } from 'preact';
import { levelBetween } from '../../../../project/music/sound-levels.ts';
import { Glyph } from '../../../controls/icon.tsx';
import { ICONS } from '../icons.ts';
import { type Context, Painting } from '../painting.tsx';
import type { DopeSheet } from '../sheet/dope-sheet.ts';
import { scrub } from '../sheet/ruler.tsx';

const HEIGHT = 30;

function noteOf({ player, studio }: DopeSheet): string | undefined {
  if (player.hasFailed.value) return 'This browser cannot decode the file.';
  if (!player.levels.value) return 'Decoding…';
  return player.isBlocked.value && studio.playing.value ? 'Click anywhere to hear the music.' : undefined;
}

/** The waveform: peaks faintly, and over them the loudness, in which beats stand out. */
export function MusicRow({ sheet }: { readonly sheet: DopeSheet }): JSX.Element | null {
  const music = sheet.music.value;
  if (!music) return null;
  const [sound, scale, palette] = [sheet.player.sound.value, sheet.axis.scale.value, sheet.palette.value];
  const levels = sheet.player.levels.value;
  const paint = (context: Context): void => {
    if (!sound || !levels) return;
    const sampleAt = (x: number): number => (scale.time(x) - music.start) * sound.sampleRate;
    const columns = Array.from({ length: scale.width }, (_, x) =>
      levelBetween(levels, sampleAt(x), sampleAt(x + 1)),
    );
    context.fillStyle = palette.z;
    for (const [layer, alpha] of [0.4, 0.9].entries()) {
      context.globalAlpha = alpha;
      for (const [x, level] of columns.entries()) {
        const height = Math.max((level[layer] / levels.loudest) * (HEIGHT - 2), 1);
        if (level[layer] > 0) context.fillRect(x, (HEIGHT - height) / 2, 1, height);
      }
    }
  };
  const note = noteOf(sheet);
  return (
    <div class="line music">
      <div class="name">
        <Glyph path={ICONS.music} />
        <span class="title" title={music.file.name}>
          {music.file.name}
        </span>
      </div>
      <div class="lane scrubs" onPointerDown={(press) => scrub(sheet, press)}>
        <Painting
          width={scale.width}
          height={HEIGHT}
          from={[levels, music.start, scale, palette]}
          paint={paint}
        />
        {note && <span class="note">{note}</span>}
      </div>
    </div>
  );
}
