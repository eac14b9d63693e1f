import type { StartBackend } from '../backend.ts';
import { requestDevice } from './request-device.ts';

/** The back end's code is fetched only once there is a device for it. */
export const start: StartBackend = async (getCanvas, options) => {
  if (!navigator.gpu) {
    throw new Error(
      isSecureContext
        ? 'this browser does not have it'
        : 'it needs a page served over HTTPS, or from localhost',
    );
  }
  const device = await requestDevice(navigator.gpu);
  if (!device) throw new Error('the browser offers no adapter for this device');
  try {
    if (device.limits.maxStorageBuffersInVertexStage === 0) throw new Error('it has only compatibility mode');
    const [canvas, { WebGpuBackend }] = await Promise.all([getCanvas(), import('./webgpu-backend.ts')]);
    return await WebGpuBackend.onCanvas(device, canvas, options);
  } catch (error) {
    device.destroy();
    throw error;
  }
};
