import { transfer } from 'comlink';

/** sRGB with straight alpha, top row first. */
export type Pixels = Pick<ImageData, 'data' | 'width' | 'height'>;

/** Transfers the pixels to a worker. An `ImageData` would be copied, even with its buffer transferred. */
export function transferPixels({ data, width, height }: Pixels): Pixels {
  return transfer({ data, width, height }, [data.buffer]);
}

export function toImage({ data, width, height }: Pixels): ImageData {
  return new ImageData(data, width, height);
}
