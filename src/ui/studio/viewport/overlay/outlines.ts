import { computed } from '@preact/signals';
import { ghostTimes } from '../../../../project/keys/pose-times.ts';
import { type Shell, shellsOf } from '../../../../project/outline/shells.ts';
import { traceSilhouette } from '../../../../project/outline/silhouette.ts';
import { type Figure, figureInClip } from '../../../../project/posing/figure-at.ts';
import { awaited } from '../../state/async-signal.ts';
import type { Desk } from '../viewport-state.ts';
import { INKS } from './strokes.ts';

/** A canvas takes time by the square of the edges that cross in one path, so many shells are drawn as several. */
const SHELLS_IN_A_PATH = 32;

function erase(context: CanvasRenderingContext2D, paths: readonly Path2D[]): void {
  context.globalCompositeOperation = 'destination-out';
  context.fillStyle = 'black';
  for (const path of paths) context.fill(path);
  context.globalCompositeOperation = 'source-over';
}

/** A line just outside what the paths cover. */
function rim(context: CanvasRenderingContext2D, paths: readonly Path2D[], ink: string, width: number): void {
  context.strokeStyle = ink;
  context.lineWidth = 2 * width;
  for (const path of paths) context.stroke(path);
  erase(context, paths);
}

/** Gives the function that paints the onion skin and the line around the selection. The stage has no part in them. */
export function createOutlines({
  studio,
  camera,
  showsOnionSkin,
}: Desk): (context: CanvasRenderingContext2D) => void {
  const parts = computed(() => studio.project.value.parts);
  const none: readonly Shell[] = [];
  const whole = awaited(none, () => (showsOnionSkin.value ? shellsOf(parts.value) : undefined));
  const active = awaited(none, () => shellsOf(parts.value, new Set(studio.selection.value.slice(-1))));
  const others = awaited(none, () => shellsOf(parts.value, new Set(studio.selection.value.slice(0, -1))));
  const trace = (shells: readonly Shell[], figure: Figure = studio.shown.figure.value): Path2D[] =>
    Array.from({ length: Math.ceil(shells.length / SHELLS_IN_A_PATH) }, (_, i) => {
      const path = new Path2D();
      traceSilhouette(
        shells.slice(i * SHELLS_IN_A_PATH, (i + 1) * SHELLS_IN_A_PATH),
        figure,
        camera.sight.value,
        path,
      );
      return path;
    });

  const times = computed(() => {
    const around = ghostTimes(studio.clip.value.channels, studio.playhead.value);
    // Beside a pose that is not keyed yet, the one that it was made from is what came before.
    return studio.draft.value.length > 0 ? { ...around, before: studio.playhead.value } : around;
  });
  const ghosts = (['before', 'after'] as const).map((side) => {
    const time = computed(() => times.value[side]);
    const outline = computed(() => {
      if (time.value === undefined) return undefined;
      return trace(whole.value, figureInClip(studio.project.value.joints, studio.clip.value, time.value));
    });
    return { outline, ink: INKS[side] };
  });

  function paintOnionSkin(context: CanvasRenderingContext2D): void {
    for (const { outline, ink } of ghosts) {
      const paths = outline.value ?? [];
      rim(context, paths, `${ink}c0`, 1);
      for (const path of paths) {
        // Where two paths overlap, the tint must not double.
        if (paths.length > 1) erase(context, [path]);
        context.fillStyle = `${ink}48`;
        context.fill(path);
      }
    }
    // The ghosts stand behind the figure.
    erase(context, trace(whole.value));
  }

  return (context) => {
    if (showsOnionSkin.value && studio.mode.value === 'animate' && !studio.playing.value)
      paintOnionSkin(context);
    if (others.value.length > 0) rim(context, trace(others.value), INKS.selected, 2);
    if (active.value.length > 0) rim(context, trace(active.value), INKS.active, 2);
  };
}
