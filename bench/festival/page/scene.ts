import type { Driver } from '../../page/driver.ts';

/** The example as it is; its scenery and as many plain members; or the example made of three.js's objects. */
export type Version = 'everything' | 'plain' | 'three';

export interface Setup {
  readonly version: Version;
  readonly backend: 'webgpu' | 'webgl2';
  readonly count: number;
}

export type Scene = Pick<Driver, 'draw' | 'settle' | 'picture' | 'counters'>;
