import { existsSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { ENTRANT_NAMES, type EntrantName } from './entrants.ts';
import { CAMERAS, type CameraName } from './layout.ts';
import type { Options } from './options.ts';

/** One crowd, and who draws it. With one of its cameras it makes a cell. */
export interface Heat {
  readonly model: string;
  /** The model's file, unless it is built in. */
  readonly path?: string;
  readonly count: number;
  /** The targets are means over the headline cells. */
  readonly headline: boolean;
  readonly cameras: readonly CameraName[];
  readonly entrants: readonly EntrantName[];
}

const BUILT_IN = ['robot', 'dancer', 'varied'];
const CORPUS: Record<string, string> = {
  Fox: 'gltf/Fox/glTF-Binary/Fox.glb',
  CesiumMan: 'gltf/CesiumMan/glTF-Binary/CesiumMan.glb',
  RobotExpressive: 'gltf/RobotExpressive/RobotExpressive.glb',
};
const OURS: EntrantName[] = ['rigstage-webgpu', 'rigstage-webgl2'];
const ORDINARY: EntrantName[] = [...OURS, 'three-webgl', 'three-webgpu'];
const SHORT_LIST: EntrantName[] = [...OURS, 'three-webgl', 'babylon', 'babylon-levels'];

/** Beyond this, peers sit out unless named, and a software adapter draws no full-detail pictures. */
export const HUGE = 10_000;

function heat(model: string, count: number, entrants?: readonly EntrantName[]): Heat {
  return {
    model,
    count,
    headline: !entrants,
    cameras: count > 1 ? CAMERAS : ['whole'],
    entrants: entrants ?? ENTRANT_NAMES,
  };
}

const FULL_RUN = [
  heat('robot', 500),
  heat('robot', 5000),
  heat('Fox', 500),
  heat('Fox', 5000),
  heat('CesiumMan', 500),
  heat('dancer', 200, SHORT_LIST),
  heat('RobotExpressive', 200, SHORT_LIST),
  heat('varied', 300, ORDINARY),
  heat('robot', 1, ORDINARY),
  heat('robot', 100, SHORT_LIST),
  ...[50_000, 100_000, 1_000_000].map((count) => heat('robot', count, OURS)),
];

export function isFullRun({ quick, models, only, counts, cameras }: Options): boolean {
  return !(quick || models || only || counts || cameras);
}

function chooseHeats({ quick, models, counts }: Options): Heat[] {
  if (!quick && !models && !counts) return FULL_RUN;
  const usualCounts = (model: string): number[] => (model === 'varied' ? [300] : quick ? [500] : [500, 5000]);
  return (models ?? ['robot']).flatMap((model) =>
    (counts ?? usualCounts(model)).map((count) =>
      heat(model, count, count > HUGE ? OURS : model === 'varied' ? ORDINARY : undefined),
    ),
  );
}

/** The heats to run, and a note for each model that had to be left out. `corpus` is a folder. */
export function planRun(options: Options, corpus: string | undefined): { heats: Heat[]; notes: string[] } {
  const notes = new Set<string>();
  const located = chooseHeats(options).flatMap((heat): Heat[] => {
    const { model } = heat;
    if (BUILT_IN.includes(model)) return [heat];
    if (Object.hasOwn(CORPUS, model)) {
      const path = corpus && resolve(corpus, CORPUS[model]);
      if (path && existsSync(path)) return [{ ...heat, path }];
      notes.add(`Skipped ${model}: set RIGSTAGE_CORPUS to a folder that holds ${CORPUS[model]}.`);
      return [];
    }
    if (!existsSync(model)) throw new Error(`--model ${model} is neither a known name nor a file.`);
    return [{ ...heat, model: basename(model), path: resolve(model) }];
  });
  const { only, cameras, counts } = options;
  const heats = located.map((heat) => ({
    ...heat,
    cameras: heat.cameras.filter((camera) => cameras?.includes(camera) ?? true),
    entrants: (counts && only) ?? heat.entrants.filter((name) => only?.includes(name) ?? true),
  }));
  return {
    heats: heats.filter((heat) => heat.cameras.length > 0 && heat.entrants.length > 0),
    notes: [...notes],
  };
}
