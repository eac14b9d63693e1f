import type { BackendName } from '../index.ts';

export const BACKEND_TITLES: Record<BackendName, string> = { webgpu: 'WebGPU', webgl2: 'WebGL2' };
