import { memoize } from '../../rig/memoize.ts';

type ColorMask = Parameters<WebGL2RenderingContext['colorMask']>;

export interface WatchedState {
  colorMask(): ColorMask;
  isDeleted(texture: WebGLTexture): boolean;
  /** Hears of each texture unit that is made active, before anything is bound to it. */
  onUnit?: (unit: number) => void;
}

/**
 * The state that is too slow to ask for. Chromium gives the rest at once, but answers `COLOR_WRITEMASK` and `isTexture`
 * only when its GPU process has run every command so far. So the context's calls that change these are noted.
 */
export const watchContext = memoize((gl: WebGL2RenderingContext): WatchedState => {
  const { activeTexture, colorMask, deleteTexture } = gl;
  const deleted = new WeakSet<WebGLTexture>();
  let mask: ColorMask | undefined;
  gl.colorMask = (...channels): void => {
    mask = channels;
    colorMask.apply(gl, channels);
  };
  gl.deleteTexture = (texture): void => {
    if (texture) deleted.add(texture);
    deleteTexture.call(gl, texture);
  };
  gl.canvas.addEventListener('webglcontextrestored', () => (mask = undefined), { capture: true });
  gl.activeTexture = (unit): void => {
    activeTexture.call(gl, unit);
    watched.onUnit?.(unit);
  };
  const watched: WatchedState = {
    colorMask: () => (mask ??= gl.getParameter(gl.COLOR_WRITEMASK) as ColorMask),
    isDeleted: (texture) => deleted.has(texture),
  };
  return watched;
});
