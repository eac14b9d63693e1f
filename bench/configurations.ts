/** A library, and how it is set up. */
export interface Configuration {
  readonly label: string;
  readonly library: 'rigstage' | 'rigstage-three' | 'three' | 'instanced-mesh2' | 'babylon' | 'babylon-lite';
  readonly backend: 'webgpu' | 'webgl2';
  /** Whether a peer has detail levels. At a tolerance of 0 it draws full detail, so it needs no second column. */
  readonly levels?: boolean;
  /** Rigstage's options. */
  readonly detail?: 'full';
  readonly rasterizer?: 'hardware';
}

const TABLE = {
  'rigstage-webgpu': { label: 'Rigstage WebGPU', library: 'rigstage', backend: 'webgpu' },
  'rigstage-hardware': {
    label: 'Rigstage WebGPU, hardware',
    library: 'rigstage',
    backend: 'webgpu',
    rasterizer: 'hardware',
  },
  'rigstage-webgl2': { label: 'Rigstage WebGL2', library: 'rigstage', backend: 'webgl2' },
  'rigstage-three': { label: 'Rigstage in three.js', library: 'rigstage-three', backend: 'webgl2' },
  babylon: { label: 'Babylon', library: 'babylon', backend: 'webgl2', levels: true },
  'babylon-lite': { label: 'Babylon Lite', library: 'babylon-lite', backend: 'webgpu', levels: true },
  'instanced-mesh2': { label: 'InstancedMesh2', library: 'instanced-mesh2', backend: 'webgl2', levels: true },
  'three-webgl': { label: 'three.js WebGL', library: 'three', backend: 'webgl2' },
  'three-webgpu': { label: 'three.js WebGPU', library: 'three', backend: 'webgpu' },
} satisfies Record<string, Configuration>;

export type ConfigurationName = keyof typeof TABLE;
export const CONFIGURATIONS: Readonly<Record<ConfigurationName, Configuration>> = TABLE;
export const CONFIGURATION_NAMES = Object.keys(TABLE) as ConfigurationName[];

export const isPeer = (name: ConfigurationName): boolean =>
  !CONFIGURATIONS[name].library.startsWith('rigstage');

export const GPUS = { real: 'the real GPU', swiftshader: 'SwiftShader', llvmpipe: 'llvmpipe' } as const;
export type GpuName = keyof typeof GPUS;
export const GPU_NAMES = Object.keys(GPUS) as GpuName[];
