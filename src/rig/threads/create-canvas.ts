/** A canvas that is in no page. A browser without `OffscreenCanvas` draws on the page's thread, so it has a document. */
export function createCanvas(width: number, height: number): OffscreenCanvas | HTMLCanvasElement {
  return typeof OffscreenCanvas === 'undefined'
    ? Object.assign(document.createElement('canvas'), { width, height })
    : new OffscreenCanvas(width, height);
}
