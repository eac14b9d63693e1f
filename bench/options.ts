import { parseArgs } from 'node:util';
import { CONFIGURATION_NAMES, GPU_NAMES } from './configurations.ts';
import { CAMERAS } from './layout.ts';

const GROUPS = ['headline', 'scale', 'small', 'differing', 'features'] as const;
export type Group = (typeof GROUPS)[number];

/** The words that `--only` takes, by kind. A number is a count of members. */
const WORDS = {
  gpu: GPU_NAMES,
  group: GROUPS,
  model: ['robot', 'Fox', 'CesiumMan', 'human', 'varied'],
  variant: ['plain', 'shadows', 'fades'],
  camera: CAMERAS,
  configuration: ['rigstage', 'peers', ...CONFIGURATION_NAMES],
} as const;
export type Kind = keyof typeof WORDS | 'count';

export interface Options {
  readonly help: boolean;
  readonly pictures: boolean;
  readonly times: boolean;
  readonly tune: boolean;
  /** Whether to rewrite the docs from the stored results. */
  readonly docs: boolean;
  readonly only: Readonly<Partial<Record<Kind, readonly string[]>>>;
  readonly models?: readonly string[];
  readonly counts?: readonly number[];
}

export const USAGE = `Times Rigstage and its peers on the same scenes: npm run bench -- [options]

  --only A,B       runs a part. Words of one kind add up, and each further kind narrows the run:
${Object.entries(WORDS)
  .map(([kind, words]) => `                     ${kind}: ${words.join(', ')}`)
  .join('\n')}
                     count: a number of members
  --pictures       only the picture test
  --times          only the timing
  --tune           only finds the peers' tolerances afresh, for bench/picture/tolerances.json
  --docs           measures nothing, and rewrites the docs from the stored results
  --model MODEL    other scenes: a model above, dancer, or the path of a glTF or GLB file; may be repeated
  --counts N,N     other scenes: members in a crowd
  --help

Fox, CesiumMan and human come from the folder that RIGSTAGE_CORPUS names. Each run merges into
bench/out/results.json. A run with no options also rewrites the docs.`;

export function parseCounts(list: string | undefined): number[] | undefined {
  return list?.split(',').map((text) => {
    if (/^[1-9]\d*$/.test(text)) return Number(text);
    throw new Error(`--counts takes whole numbers from 1 up, but not "${text}".`);
  });
}

function parseOnly(list: string | undefined): Options['only'] {
  const only: Partial<Record<Kind, string[]>> = {};
  for (const word of list?.split(',') ?? []) {
    const known = Object.entries(WORDS).find(([, words]) => words.some((other) => other === word));
    const kind = /^\d+$/.test(word) ? 'count' : (known?.[0] as Kind | undefined);
    if (!kind) throw new Error(`--only does not know "${word}". --help lists its words.`);
    only[kind] = [...(only[kind] ?? []), word];
  }
  return only;
}

export function parseOptions(args: string[]): Options {
  const [flag, text] = [{ type: 'boolean', default: false }, { type: 'string' }] as const;
  const flags = { help: flag, pictures: flag, times: flag, tune: flag, docs: flag };
  const { values } = parseArgs({
    args,
    options: { ...flags, only: text, model: { ...text, multiple: true }, counts: text },
  });
  const everything = !(values.pictures || values.times || values.tune || values.docs);
  return {
    help: values.help,
    pictures: everything || values.pictures,
    times: everything || values.times,
    tune: values.tune,
    docs: values.docs || args.length === 0,
    only: parseOnly(values.only),
    models: values.model,
    counts: parseCounts(values.counts),
  };
}
