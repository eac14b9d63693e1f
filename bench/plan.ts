import { existsSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import {
  CONFIGURATION_NAMES,
  type ConfigurationName,
  GPU_NAMES,
  type GpuName,
  isPeer,
} from './configurations.ts';
import { CAMERAS, type CameraName, type Variant } from './layout.ts';
import type { Group, Kind, Options } from './options.ts';

/** A crowd, and who draws it. With one of its cameras it makes a cell. */
export interface Scene {
  readonly group: Group | 'custom';
  readonly model: string;
  readonly count: number;
  readonly variant: Variant;
  readonly cameras: readonly CameraName[];
  readonly configurations: readonly ConfigurationName[];
  /** The model's file and then its motion's. None, if it is built in. */
  readonly files: readonly string[];
}

const BUILT_IN = ['robot', 'dancer', 'varied'];
const CORPUS: Record<string, string[]> = {
  Fox: ['gltf/Fox/glTF-Binary/Fox.glb'],
  CesiumMan: ['gltf/CesiumMan/glTF-Binary/CesiumMan.glb'],
  human: [
    'humanoids/quaternius-male/human-male.glb',
    'humanoids/quaternius-animation-library/AnimationLibrary_Godot_Standard.gltf',
  ],
};
const DEFAULTS: ConfigurationName[] = ['rigstage-webgpu', 'rigstage-webgl2'];
/** three.js's WebGPU renderer is the slower of its two in every cell, so it draws only a few. */
const USUAL = CONFIGURATION_NAMES.filter((name) => name !== 'three-webgpu');
/** With no levels and a draw call a member, three.js is far behind the other peers in a large scene. */
const LARGE = USUAL.filter((name) => name !== 'three-webgl');
const SMALL = USUAL.filter((name) => name !== 'rigstage-hardware' && name !== 'rigstage-three');
/** Beyond this many members, no peer draws a frame in reasonable time. */
const HUGE = 10_000;

function scene(
  group: Scene['group'],
  model: string,
  count: number,
  configurations: readonly ConfigurationName[],
  more: Partial<Scene> = {},
): Scene {
  return { group, model, count, configurations, variant: 'plain', cameras: CAMERAS, files: [], ...more };
}

export const SCENES: readonly Scene[] = [
  scene('headline', 'robot', 500, CONFIGURATION_NAMES),
  scene('headline', 'robot', 5000, LARGE),
  scene('headline', 'Fox', 500, USUAL),
  scene('headline', 'Fox', 5000, LARGE),
  scene('headline', 'CesiumMan', 500, LARGE),
  scene('headline', 'human', 300, LARGE),
  ...[1, 100, 200].map((count) => scene('small', 'robot', count, SMALL, { cameras: ['eye'] })),
  scene('differing', 'varied', 300, [...DEFAULTS, 'three-webgl']),
  scene('features', 'robot', 500, DEFAULTS, { variant: 'shadows' }),
  scene('features', 'robot', 5000, DEFAULTS, { variant: 'fades' }),
  ...[1000, 10_000].map((count) => scene('scale', 'human', count, DEFAULTS, { cameras: ['whole'] })),
  ...[10_000, 100_000, 1_000_000].map((count) =>
    scene('scale', 'robot', count, count === 100_000 ? [...DEFAULTS, 'rigstage-three'] : DEFAULTS, {
      cameras: ['whole'],
    }),
  ),
];

function customScenes({ models = ['robot'], counts = [500] }: Options): Scene[] {
  return models.flatMap((model) =>
    counts.map((count) => scene('custom', model, count, count > HUGE ? DEFAULTS : USUAL)),
  );
}

/** What to run, and a note for each model that had to be left out. `corpus` is a folder. */
export function planRun(
  options: Options,
  corpus: string | undefined,
): { gpus: GpuName[]; scenes: Scene[]; notes: string[] } {
  const wanted = (kind: Kind, ...words: (string | number)[]): boolean =>
    options.only[kind]?.some((word) => words.map(String).includes(word)) ?? true;
  const notes = new Set<string>();
  const locate = (scene: Scene): Scene[] => {
    const { model } = scene;
    if (BUILT_IN.includes(model)) return [scene];
    if (Object.hasOwn(CORPUS, model)) {
      const files = CORPUS[model].map((file) => resolve(corpus ?? '', file));
      if (corpus && files.every((file) => existsSync(file))) return [{ ...scene, files }];
      notes.add(
        `Skipped ${model}: set RIGSTAGE_CORPUS to a folder that holds ${CORPUS[model].join(' and ')}.`,
      );
      return [];
    }
    if (!existsSync(model)) throw new Error(`--model ${model} is neither a known name nor a file.`);
    return [{ ...scene, model: basename(model), files: [resolve(model)] }];
  };
  const scenes = (options.models || options.counts ? customScenes(options) : SCENES)
    .filter((scene) =>
      (['group', 'model', 'count', 'variant'] as const).every((kind) => wanted(kind, scene[kind])),
    )
    .flatMap(locate)
    .map((scene) => ({
      ...scene,
      cameras: scene.cameras.filter((camera) => wanted('camera', camera)),
      configurations: scene.configurations.filter((name) =>
        wanted('configuration', name, isPeer(name) ? 'peers' : 'rigstage'),
      ),
    }))
    .filter(({ cameras, configurations }) => cameras.length > 0 && configurations.length > 0);
  return { gpus: GPU_NAMES.filter((gpu) => wanted('gpu', gpu)), scenes, notes: [...notes] };
}
