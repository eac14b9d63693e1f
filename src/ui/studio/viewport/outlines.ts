import { computed } from '@preact/signals';
import { posesAround } from '../../../project/pose-times.ts';
import { type Shell, shellsOf } from '../../../project/shells.ts';
import { type Figure, traceSilhouette } from '../../../project/silhouette.ts';
import { samplePose, worldMatrices } from '../../../rig/sample-pose.ts';
import type { Desk } from './desk.ts';
import { INKS } from './inks.ts';

/** Keys closer than this many seconds, as in motion capture, would hide each other's ghosts. */
const LEAST_GAP = 0.1;

function erase(context: CanvasRenderingContext2D, path: Path2D): void {
  context.globalCompositeOperation = 'destination-out';
  context.fillStyle = 'black';
  context.fill(path);
  context.globalCompositeOperation = 'source-over';
}

/** A line just outside what the path covers. */
function rim(context: CanvasRenderingContext2D, path: Path2D, ink: string, width: number): void {
  context.strokeStyle = ink;
  context.lineWidth = 2 * width;
  context.stroke(path);
  erase(context, path);
}

/** Gives the function that paints the onion skin and the line around the selection. The stage has no part in them. */
export function createOutlines({
  studio,
  camera,
  showsOnionSkin,
}: Desk): (context: CanvasRenderingContext2D) => void {
  const parts = computed(() => studio.project.value.parts);
  const whole = computed(() => shellsOf(parts.value));
  const active = computed(() => shellsOf(parts.value, new Set(studio.selection.value.slice(-1))));
  const others = computed(() => shellsOf(parts.value, new Set(studio.selection.value.slice(0, -1))));

  const trace = (
    shells: readonly Shell[],
    figure: Figure = { pose: studio.pose.value, worlds: studio.worlds.value },
  ): Path2D => {
    const path = new Path2D();
    traceSilhouette(shells, figure, camera.sight.value, path);
    return path;
  };

  function paintOnionSkin(context: CanvasRenderingContext2D): void {
    const [rig, time, { channels }] = [studio.shownRig.value, studio.playhead.value, studio.clip.value];
    const { before, after } = posesAround(channels, time);
    const isDense = (key: number, side: 'before' | 'after'): boolean =>
      Math.abs((posesAround(channels, key)[side] ?? Infinity) - time) < LEAST_GAP;
    const ghosts = [
      [before !== undefined && isDense(before, 'before') ? time - LEAST_GAP : before, INKS.before],
      [after !== undefined && isDense(after, 'after') ? time + LEAST_GAP : after, INKS.after],
    ] as const;
    for (const [at, ink] of ghosts) {
      if (at === undefined) continue;
      const pose = samplePose(rig, [{ clip: rig.clips[0], time: at, weight: 1 }]);
      const path = trace(whole.value, { pose, worlds: worldMatrices(rig, pose) });
      rim(context, path, `${ink}c0`, 1);
      context.fillStyle = `${ink}48`;
      context.fill(path);
    }
    // The ghosts stand behind the figure.
    erase(context, trace(whole.value));
  }

  return (context) => {
    if (studio.playing.value) return;
    if (showsOnionSkin.value && studio.mode.value === 'animate') paintOnionSkin(context);
    if (others.value.length > 0) rim(context, trace(others.value), INKS.selected, 2);
    if (active.value.length > 0) rim(context, trace(active.value), INKS.active, 2);
  };
}
