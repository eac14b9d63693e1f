export interface Entrant {
  readonly label: string;
  readonly library: 'rigstage' | 'three' | 'instanced-mesh2' | 'babylon';
  readonly backend: 'webgpu' | 'webgl2';
  /** For one that drops detail or may rasterise in compute: the twin whose pictures it must match. */
  readonly fullDetail?: EntrantName;
  /** Rigstage's options. */
  readonly detail?: 'full';
  readonly rasterizer?: 'hardware';
}

export type EntrantName =
  | `rigstage-${Entrant['backend']}${'' | '-full'}`
  | `three-${'webgl' | 'webgpu'}`
  | `${'instanced-mesh2' | 'babylon'}${'' | '-levels'}`;

export const ENTRANTS: Readonly<Record<EntrantName, Entrant>> = {
  'rigstage-webgpu': {
    label: 'Rigstage WebGPU',
    library: 'rigstage',
    backend: 'webgpu',
    fullDetail: 'rigstage-webgl2-full',
  },
  'rigstage-webgpu-full': {
    label: 'Rigstage WebGPU, full detail',
    library: 'rigstage',
    backend: 'webgpu',
    detail: 'full',
    fullDetail: 'rigstage-webgl2-full',
  },
  'rigstage-webgl2': {
    label: 'Rigstage WebGL2',
    library: 'rigstage',
    backend: 'webgl2',
    fullDetail: 'rigstage-webgl2-full',
  },
  'rigstage-webgl2-full': {
    label: 'Rigstage WebGL2, every triangle',
    library: 'rigstage',
    backend: 'webgl2',
    detail: 'full',
    rasterizer: 'hardware',
  },
  'three-webgl': { label: 'three.js WebGL', library: 'three', backend: 'webgl2' },
  'three-webgpu': { label: 'three.js WebGPU', library: 'three', backend: 'webgpu' },
  'instanced-mesh2': { label: 'InstancedMesh2', library: 'instanced-mesh2', backend: 'webgl2' },
  'instanced-mesh2-levels': {
    label: 'InstancedMesh2 + levels',
    library: 'instanced-mesh2',
    backend: 'webgl2',
    fullDetail: 'instanced-mesh2',
  },
  babylon: { label: 'Babylon baked', library: 'babylon', backend: 'webgl2' },
  'babylon-levels': {
    label: 'Babylon baked + levels',
    library: 'babylon',
    backend: 'webgl2',
    fullDetail: 'babylon',
  },
};

export const ENTRANT_NAMES = Object.keys(ENTRANTS) as EntrantName[];

export function isPeer(name: EntrantName): boolean {
  return ENTRANTS[name].library !== 'rigstage';
}
