import type { StartBackend } from '../backend.ts';
import { WebGl2Backend } from './webgl2-backend.ts';

export const start: StartBackend = async (getCanvas, options) => {
  const canvas = await getCanvas();
  // Frames are drawn into a target of our own, and copied to the canvas.
  const gl = canvas.getContext('webgl2', {
    antialias: false,
    depth: false,
    powerPreference: 'high-performance',
  });
  if (!gl) throw new Error('the browser does not offer it on this device');
  canvas.addEventListener('webglcontextlost', () => options.onLost('the context was lost'));
  return new WebGl2Backend(gl, options);
};
