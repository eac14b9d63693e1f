import type { Backdrop } from '../../../../project/project.ts';
import { toCss } from '../../viewport/stage-sync.ts';
import type { Size } from '../capture/export-scene.ts';

export function createContext({ width, height }: Size): OffscreenCanvasRenderingContext2D {
  const canvas = new OffscreenCanvas(width, height);
  return canvas.getContext('2d', { willReadFrequently: true }) as OffscreenCanvasRenderingContext2D;
}

/** The stage leaves a backdrop's picture transparent. Returns the function that puts it behind a frame. */
export async function prepareBackdrop(
  backdrop: Backdrop | undefined,
  size: Size,
): Promise<(frame: ImageData) => ImageData> {
  if (!backdrop?.picture) return (frame) => frame;
  const { width, height } = size;
  const bitmap = await createImageBitmap(new Blob([backdrop.picture.bytes]));
  const cover = Math.max(width / bitmap.width, height / bitmap.height);
  const [wide, high] = [cover * bitmap.width, cover * bitmap.height];
  const behind = createContext(size);
  behind.fillStyle = toCss(backdrop.color);
  behind.fillRect(0, 0, width, height);
  behind.imageSmoothingQuality = 'high';
  behind.drawImage(bitmap, (width - wide) / 2, (height - high) / 2, wide, high);
  bitmap.close();

  const whole = createContext(size);
  whole.globalCompositeOperation = 'destination-over';
  return (frame) => {
    whole.putImageData(frame, 0, 0);
    whole.drawImage(behind.canvas, 0, 0);
    return whole.getImageData(0, 0, width, height);
  };
}
