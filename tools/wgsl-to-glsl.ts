import { NagaError, translate } from 'naga-wasm';

/**
 * GLSL ES 3.00 for each entry point, by name, without its `#version` line. Y is flipped, so that a WebGL2
 * target has its top row first, as in WebGPU, and the two put their MSAA samples in the same places.
 *
 * naga refuses `override`, so `override name: u32` becomes a constant whose value is the macro `NAME`.
 */
export function wgslToGlsl(wgsl: string): Record<string, string> {
  const overrides: string[] = [];
  const source = wgsl.replaceAll(/\boverride (\w+)/g, (_, name: string) => {
    overrides.push(name);
    return `var<private> ${name}`;
  });
  const stages: Record<string, string> = {};
  for (const [, stage, entryPoint] of source.matchAll(/@(vertex|fragment)\s+fn (\w+)/g)) {
    const options = { version: '300 es', stage: stage as 'vertex' | 'fragment', entryPoint } as const;
    try {
      stages[entryPoint] = overrides.reduce(
        (glsl, name) => glsl.replace(`uint ${name} = 0u;`, `const uint ${name} = ${name.toUpperCase()};`),
        translate({ from: 'wgsl', to: 'glsl', source, options }).replace(/^#version.*/, ''),
      );
    } catch (error) {
      throw error instanceof NagaError ? new Error(error.formatted) : error;
    }
  }
  return stages;
}
