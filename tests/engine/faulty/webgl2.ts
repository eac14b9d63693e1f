import { gpu } from './gpu.ts';
import { wrap } from './wrap.ts';

const GL = WebGL2RenderingContext;
/** From the state tables of OpenGL ES 3.0. */
const MINIMUM_SIDE = 2048;
const MINIMUMS = new Map([
  [GL.MAX_TEXTURE_SIZE, MINIMUM_SIDE],
  [GL.MAX_RENDERBUFFER_SIZE, MINIMUM_SIDE],
]);
/** For each call, whether its arguments stay within the other minimums. */
const WITHIN_MINIMUMS = {
  activeTexture: (unit) => unit - GL.TEXTURE0 < 32,
  bindBufferBase: (_, index) => index < 24,
  drawBuffers: (buffers) => buffers.length <= 4,
  enableVertexAttribArray: (index) => index < 16,
  bufferData: (target, data) => target !== GL.UNIFORM_BUFFER || data.byteLength <= 16_384,
};
/** For each call that allocates: bytes, then any sides. */
const ALLOCATIONS = {
  bufferData: (_, data) => [data.byteLength ?? data],
  texImage2D: (...args) => sized(4, args.at(-1).width, args.at(-1).height),
  texStorage2D: (_, _levels, format, ...sides) => sized(format === GL.RGBA32UI ? 16 : 4, ...sides),
  texStorage3D: (_, _levels, _format, ...sides) => sized(16, ...sides),
  renderbufferStorageMultisample: (_, samples, _format, ...sides) => sized(4 * (samples || 1), ...sides),
};
const sized = (bytes, ...sides) => [sides.reduce((product, side) => product * side, bytes), ...sides];
const raise = (gl, error) => void gpu.owners.get(gl)?.errors.add(error);

wrap(OffscreenCanvas, 'getContext', (_, proceed, type) => {
  if (!gpu.hasContexts) return null;
  const gl = proceed();
  if (type !== 'webgl2') return gl;
  const extension = gl.getExtension('WEBGL_lose_context');
  const loseContext = extension.loseContext.bind(extension);
  extension.loseContext = () => gpu.owners.delete(gl) && loseContext();
  gpu.owners.set(gl, { lose: extension.loseContext, objects: new Map(), errors: new Set() });
  return gl;
});

wrap(GL, 'getError', (gl, proceed) => {
  const errors = gpu.owners.get(gl)?.errors;
  const [error] = errors ?? [];
  return errors?.delete(error) ? error : proceed();
});

wrap(GL, 'getParameter', (_, proceed, name) => (gpu.isMinimal && MINIMUMS.get(name)) || proceed());
wrap(GL, 'getExtension', (_, proceed, name) =>
  gpu.isMinimal && name !== 'WEBGL_lose_context' ? null : proceed(),
);

for (const [name, isWithin] of Object.entries(WITHIN_MINIMUMS))
  wrap(GL, name, (gl, proceed, ...args) =>
    gpu.isMinimal && !isWithin(...args) ? raise(gl, GL.INVALID_OPERATION) : proceed(),
  );

for (const [name, measure] of Object.entries(ALLOCATIONS)) {
  wrap(GL, name, (gl, proceed, ...args) => {
    const [bytes, ...sides] = measure(...args);
    if (gpu.isMinimal && Math.max(...sides) > MINIMUM_SIDE) raise(gl, GL.INVALID_VALUE);
    else if (bytes <= gpu.largest) proceed();
    else if (gpu.shortageLoses) gpu.owners.get(gl)?.lose();
    else raise(gl, GL.OUT_OF_MEMORY);
  });
}

for (const kind of [
  'Buffer',
  'Texture',
  'Renderbuffer',
  'Framebuffer',
  'Sampler',
  'VertexArray',
  'Program',
]) {
  wrap(GL, `create${kind}`, (gl, proceed) => {
    const object = proceed();
    gpu.owners.get(gl)?.objects.set(object, kind);
    return object;
  });
  wrap(GL, `delete${kind}`, (gl, proceed, object) => {
    gpu.owners.get(gl)?.objects.delete(object);
    proceed();
  });
}
