import { computed } from '@preact/signals';
import { ghostTimes } from '../../../../project/keys/pose-times.ts';
import { type OutlineMesh, outlineMeshesOf } from '../../../../project/outline/outline-meshes.ts';
import { traceSilhouette } from '../../../../project/outline/silhouette.ts';
import { type Figure, figureInClip } from '../../../../project/posing/figure-at.ts';
import { asyncSignal } from '../../state/async-signal.ts';
import type { ViewportState } from '../viewport-state.ts';
import { OVERLAY_COLORS } from './strokes.ts';

/**
 * A canvas takes time by the square of the edges that cross in one path, so a large outline is split into several
 * paths.
 */
const MESHES_IN_A_PATH = 32;

function erase(context: CanvasRenderingContext2D, paths: readonly Path2D[]): void {
  context.globalCompositeOperation = 'destination-out';
  context.fillStyle = 'black';
  for (const path of paths) context.fill(path);
  context.globalCompositeOperation = 'source-over';
}

/** A line just outside what the paths cover. */
function strokeOutside(
  context: CanvasRenderingContext2D,
  paths: readonly Path2D[],
  color: string,
  width: number,
): void {
  context.strokeStyle = color;
  context.lineWidth = 2 * width;
  for (const path of paths) context.stroke(path);
  erase(context, paths);
}

/**
 * Returns the function that paints the onion skin and the line around the selection. They are drawn on the overlay, not
 * by the stage.
 */
export function createOutlines({
  studio,
  camera,
  showsOnionSkin,
}: ViewportState): (context: CanvasRenderingContext2D) => void {
  const parts = computed(() => studio.project.value.parts);
  const none: readonly OutlineMesh[] = [];
  const whole = asyncSignal(none, () => (showsOnionSkin.value ? outlineMeshesOf(parts.value) : undefined));
  const active = asyncSignal(none, () =>
    outlineMeshesOf(parts.value, new Set(studio.selection.value.slice(-1))),
  );
  const others = asyncSignal(none, () =>
    outlineMeshesOf(parts.value, new Set(studio.selection.value.slice(0, -1))),
  );
  const trace = (
    outlineMeshes: readonly OutlineMesh[],
    figure: Figure = studio.displayed.figure.value,
  ): Path2D[] =>
    Array.from({ length: Math.ceil(outlineMeshes.length / MESHES_IN_A_PATH) }, (_, i) => {
      const path = new Path2D();
      traceSilhouette(
        outlineMeshes.slice(i * MESHES_IN_A_PATH, (i + 1) * MESHES_IN_A_PATH),
        figure,
        camera.view.value,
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
    return { outline, color: OVERLAY_COLORS[side] };
  });

  function paintOnionSkin(context: CanvasRenderingContext2D): void {
    for (const { outline, color } of ghosts) {
      const paths = outline.value ?? [];
      strokeOutside(context, paths, `${color}c0`, 1);
      for (const path of paths) {
        // Where two paths overlap, the tint must not double.
        if (paths.length > 1) erase(context, [path]);
        context.fillStyle = `${color}48`;
        context.fill(path);
      }
    }
    // The ghosts stand behind the figure.
    erase(context, trace(whole.value));
  }

  return (context) => {
    if (showsOnionSkin.value && studio.mode.value === 'animate' && !studio.playing.value)
      paintOnionSkin(context);
    if (others.value.length > 0) strokeOutside(context, trace(others.value), OVERLAY_COLORS.selected, 2);
    if (active.value.length > 0) strokeOutside(context, trace(active.value), OVERLAY_COLORS.active, 2);
  };
}
