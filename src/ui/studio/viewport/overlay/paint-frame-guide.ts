import type { ViewportState } from '../viewport-state.ts';
import { OVERLAY_COLORS } from './strokes.ts';

/** Pixels of margin that the label needs. */
const LABEL_ROOM = 20;

/** Dims what a video would crop. A viewpoint spans the shorter side of any picture, so only the longer side is cropped. */
export function paintFrameGuide(context: CanvasRenderingContext2D, { studio, camera }: ViewportState): void {
  const { showsFrameGuide, video } = studio.settings;
  if (!showsFrameGuide.value || studio.mode.value !== 'animate') return;
  const [width, height] = camera.size.value;
  const frame = video.value;
  const scale = Math.min(width, height) / Math.min(frame.width, frame.height);
  const isWide = width > height;
  const [long, short] = isWide ? [width, height] : [height, width];
  const margin = Math.round((long - scale * (isWide ? frame.width : frame.height)) / 2);
  if (margin < 1) return;

  context.save();
  // Turned so that the margins are above and below, and the label reads along the frame's edge.
  if (isWide) context.transform(0, -1, 1, 0, 0, height);
  context.fillStyle = OVERLAY_COLORS.cropped;
  for (const top of [0, long - margin]) context.fillRect(0, top, short, margin);
  context.fillStyle = OVERLAY_COLORS.frame;
  for (const top of [margin - 1, long - margin]) context.fillRect(0, top, short, 1);
  if (margin >= LABEL_ROOM) {
    context.font = '11px system-ui, sans-serif';
    context.textAlign = 'center';
    context.fillStyle = OVERLAY_COLORS.bone;
    context.fillText(`Video frame, ${frame.width} × ${frame.height}`, short / 2, margin - 7);
  }
  context.restore();
}
