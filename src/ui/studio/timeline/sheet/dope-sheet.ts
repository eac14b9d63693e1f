import { batch, computed, type Signal, signal } from '@preact/signals';
import { LONGEST_CLIP } from '../../../../project/keys/clip-edits.ts';
import { keyNear } from '../../../../project/keys/lanes.ts';
import { gridOf, snapTo, ticksOf } from '../../../../project/music/time-grid.ts';
import type { Studio } from '../../studio.ts';
import { Clock } from '../clock.ts';
import { KeyEditor } from '../keys/key-editor.ts';
import { MusicPlayer } from '../music/music-player.ts';
import { readPalette } from '../palette.ts';
import { Rows } from '../rows/rows.ts';
import { TimeAxis } from '../time-axis.ts';

/** Pixels between the ruler's labels, at least; and within which the playhead snaps to a key. */
const [LABEL_GAP, KEY_PULL] = [60, 5];

/** The state that the timeline's views and commands share. None of it is part of the project. */
export class DopeSheet {
  readonly studio: Studio;
  readonly player: MusicPlayer;
  readonly clock: Clock;
  readonly axis: TimeAxis;
  readonly editor: KeyEditor;
  readonly rows: Rows;
  readonly view: Signal<'keys' | 'curves'>;
  readonly snaps: Signal<boolean>;
  readonly framesPerSecond: Signal<number>;
  /** The selection box being dragged, in pixels of the window. */
  readonly box = signal<DOMRect | undefined>(undefined);

  readonly tempo = computed(() => this.studio.project.value.tempo);
  readonly music = computed(() => this.studio.project.value.music);
  readonly duration = computed(() => this.studio.clip.value.duration);
  readonly grid = computed(() => gridOf(this.tempo.value, this.framesPerSecond.value));
  readonly palette = computed(() => readPalette(this.studio.theme.value));
  readonly ticks = computed(() => {
    const { start, end, pixelsPerSecond } = this.axis.scale.value;
    return ticksOf(this.tempo.value, this.framesPerSecond.value, start, end, LABEL_GAP / pixelsPerSecond);
  });

  constructor(studio: Studio) {
    this.studio = studio;
    this.view = studio.settings.timelineView;
    this.snaps = studio.settings.snapsTime;
    this.framesPerSecond = studio.settings.framesPerSecond;
    this.player = new MusicPlayer(studio);
    this.clock = new Clock(studio, this.player);
    this.axis = new TimeAxis(studio);
    this.editor = new KeyEditor(studio);
    this.rows = new Rows(studio);
  }

  /** The time that a drag to `time` means. Alt turns snapping off, or on. */
  snap(time: number, { altKey }: { readonly altKey: boolean }): number {
    const snapped = this.snaps.value === altKey ? time : snapTo(this.grid.value, time);
    return Math.min(Math.max(snapped, 0), LONGEST_CLIP);
  }

  /** As `snap`, but a key close by comes first: posing there then changes it, and adds none beside it. */
  snapToKeys(time: number, event: { readonly altKey: boolean }): number {
    const snapped = this.snap(time, event);
    if (this.snaps.value === event.altKey) return snapped;
    const radius = KEY_PULL / this.axis.scale.value.pixelsPerSecond;
    return keyNear(this.studio.clip.value, this.rows.summary.value.lanes, time, radius) ?? snapped;
  }

  /** Shows the clip at `time`, and plays the music there. */
  goTo(time: number): void {
    const { studio } = this;
    const isScrub = !studio.playing.peek() || this.clock.isHeld.peek();
    if (isScrub && time !== studio.playhead.peek()) this.player.audition(time);
    batch(() => {
      studio.setMode('animate');
      studio.seek(time);
    });
  }
}
