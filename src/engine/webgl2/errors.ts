const NAMES = [
  'INVALID_ENUM',
  'INVALID_VALUE',
  'INVALID_OPERATION',
  'INVALID_FRAMEBUFFER_OPERATION',
  'OUT_OF_MEMORY',
  'CONTEXT_LOST_WEBGL',
] as const;

/** The names of the errors since the last call, which a context keeps until it is asked. It may wait for the GPU. */
export function takeErrors(gl: WebGL2RenderingContext): string[] {
  const errors: string[] = [];
  for (let code = gl.getError(); code; code = gl.getError())
    errors.push(NAMES.find((name) => gl[name] === code) ?? `error ${code}`);
  return errors;
}
