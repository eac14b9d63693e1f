import type { BackendName } from '../../index.ts';

const SOFTWARE = /swiftshader|llvmpipe|lavapipe|softpipe|software|basic render|\bwarp\b/i;

export interface Api {
  readonly backend: BackendName;
  readonly adapter: string;
  readonly hasTimers: boolean;
  /** Milliseconds that the browser takes to report an empty frame of one pixel as finished. */
  readonly wait: number;
}

export interface Device {
  /** Those that work, WebGPU first. */
  readonly apis: readonly Api[];
  readonly missing: readonly { readonly backend: BackendName; readonly reason: string }[];
  readonly browser: string;
  readonly cores: number;
  readonly pixelRatio: number;
}

/** Whether the CPU stands in for a GPU, by the adapter's name. */
export function isSoftware({ adapter }: Pick<Api, 'adapter'>): boolean {
  return SOFTWARE.test(adapter);
}
