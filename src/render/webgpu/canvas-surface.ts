import type { Canvas } from '../backend.ts';
import type { Surface } from './targets.ts';

/** Has a canvas show the device's frames, at their own size. */
export function canvasSurface(device: GPUDevice, canvas: Canvas): Surface {
  const context = canvas.getContext('webgpu') as GPUCanvasContext;
  const format = navigator.gpu.getPreferredCanvasFormat();
  context.configure({ device, format, alphaMode: 'premultiplied' });
  return {
    format,
    nextTexture(width, height) {
      if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
      return context.getCurrentTexture();
    },
  };
}
