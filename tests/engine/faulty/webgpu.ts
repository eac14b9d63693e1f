import { gpu } from './gpu.ts';
import { wrap } from './wrap.ts';

const scopes = new WeakMap();

wrap(GPU, 'requestAdapter', async (_, proceed, options) => {
  if (!gpu.hasContexts) return null;
  if (gpu.adapters === 'core') return proceed();
  const isOffered = gpu.adapters === 'held' || options?.featureLevel === 'compatibility';
  return isOffered ? proceed({ ...options, featureLevel: 'compatibility' }) : null;
});

wrap(GPUAdapter, 'requestDevice', async (_, proceed) => {
  const device = await proceed();
  scopes.set(device, []);
  gpu.owners.set(device, { lose: () => device.destroy(), objects: new Map() });
  return device;
});

wrap(GPUDevice, 'destroy', (device, proceed) => {
  gpu.owners.delete(device);
  gpu.destroyed = performance.now();
  proceed();
});

wrap(GPUCanvasContext, 'getCurrentTexture', ({ canvas }, proceed) => {
  gpu.firstCanvas ??= new WeakRef(canvas);
  if (canvas === gpu.firstCanvas.deref()) {
    gpu.widths.add(canvas.width);
    gpu.lastFrame = performance.now();
  }
  return proceed();
});

wrap(GPUDevice, 'pushErrorScope', (device, proceed, filter) => {
  scopes.get(device).push({ filter });
  proceed();
});

wrap(GPUDevice, 'popErrorScope', async (device, proceed) => {
  const { error } = scopes.get(device).pop();
  const real = await proceed();
  return error ?? real;
});

/** As the specification has it: the object is invalid, and the error goes to a scope or else to an event. */
function failToAllocate(device, createInvalid) {
  if (gpu.shortageLoses) device.destroy();
  const error = new GPUOutOfMemoryError('a test took the memory');
  const scope = scopes.get(device).findLast(({ filter }) => filter === 'out-of-memory');
  if (scope) scope.error = error;
  device.pushErrorScope('validation');
  const object = createInvalid();
  device.popErrorScope().then(() => {
    if (!scope && !gpu.shortageLoses)
      device.dispatchEvent(new GPUUncapturedErrorEvent('uncapturederror', { error }));
  });
  return object;
}

for (const [kind, type, bytesOf] of [
  ['Buffer', GPUBuffer, ({ size }) => size],
  ['Texture', GPUTexture, ({ size, sampleCount = 1 }) => 4 * size[0] * size[1] * sampleCount],
]) {
  wrap(GPUDevice, `create${kind}`, (device, proceed, descriptor) => {
    const fits = bytesOf(descriptor) <= gpu.largest;
    const object = fits ? proceed() : failToAllocate(device, () => proceed({ ...descriptor, usage: 0 }));
    gpu.owners.get(device)?.objects.set(object, kind);
    return object;
  });
  wrap(type, 'destroy', (object, proceed) => {
    for (const { objects } of gpu.owners.values()) objects.delete(object);
    proceed();
  });
}
