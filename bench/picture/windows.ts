// A window is the middle of the frame. Any library can draw it alone, with a narrower lens on a smaller canvas,
// and its frustum culling then drops the members outside.
import { type Camera, spread } from '../../src/view/camera.ts';
import { type CameraName, HEIGHT, WIDTH } from '../layout.ts';
import type { Size } from './picture.ts';

/** The camera that shows only the window. */
export function narrowed(camera: Camera, { height }: Size): Camera {
  return { ...camera, fov: (360 / Math.PI) * Math.atan((spread(camera) * height) / (2 * HEIGHT)) };
}

/** In steps of 16, so that a window's 8x8 blocks are the frame's. */
const side = (pixels: number, least: number, most: number): number =>
  Math.max(least, Math.min(most, 16 * Math.round(pixels / 16)));

/** The share of a crowd that the eye-level camera has in view. */
const IN_VIEW = 0.25;

/** Windows that hold about a million of a scene's triangles for stills, and a tenth of that for frames in a row. */
export function windowsOf(camera: CameraName, triangles: number): Record<'still' | 'motion', Size> {
  const pixelsFor = (budget: number): number =>
    (WIDTH * HEIGHT * budget) / (triangles * (camera === 'eye' ? IN_VIEW : 1));
  // An upright strip crosses every quarter, and so shows near members and far ones.
  const strip = (pixels: number, least: number, most: number): Size => {
    const width = side(pixels / HEIGHT, least, most);
    return { width, height: side(pixels / width, 32, HEIGHT) };
  };
  // From above, members are much of a size, and a square cuts through the fewest.
  const square = side(Math.sqrt(pixelsFor(1e5)), 16, 192);
  return {
    still: strip(pixelsFor(1e6), 32, 384),
    motion: camera === 'eye' ? strip(pixelsFor(1e5), 32, 64) : { width: square, height: square },
  };
}
