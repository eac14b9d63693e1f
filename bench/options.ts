import { parseArgs } from 'node:util';
import { ENTRANT_NAMES, type EntrantName } from './entrants.ts';
import { CAMERAS, type CameraName } from './layout.ts';

export interface Options {
  readonly help: boolean;
  readonly quick: boolean;
  readonly models?: readonly string[];
  readonly only?: readonly EntrantName[];
  readonly counts?: readonly number[];
  readonly cameras?: readonly CameraName[];
}

export const USAGE = `Times Rigstage and its peers on the same crowds: npm run bench -- [options]

  --quick          500 robots, and fewer frames
  --model MODEL    robot, dancer, varied (a rig for each member), Fox, CesiumMan, RobotExpressive,
                   or the path of a glTF or GLB file; may be given several times
  --counts N,N     members in a crowd
  --cameras A,B    ${CAMERAS.join(', ')}
  --only A,B       ${ENTRANT_NAMES.join(',\n                   ')}
  --help

Fox, CesiumMan and RobotExpressive come from the folder that RIGSTAGE_CORPUS names.
Results and screenshots go to bench/out. A run with no options also rewrites the tables in docs/performance.md.`;

function chosen<Name extends string>(
  option: string,
  list: string | undefined,
  known: readonly Name[],
): Name[] | undefined {
  const names = list?.split(',');
  const stranger = names?.find((name) => !known.includes(name as Name));
  if (stranger !== undefined)
    throw new Error(`--${option} takes ${known.join(', ')}, but not "${stranger}".`);
  return names && known.filter((name) => names.includes(name));
}

function parseCount(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new Error(`--counts takes whole numbers from 1 up, but not "${text}".`);
  return Number(text);
}

export function parseOptions(args: string[]): Options {
  const [flag, text] = [{ type: 'boolean', default: false }, { type: 'string' }] as const;
  const { values } = parseArgs({
    args,
    options: {
      help: flag,
      quick: flag,
      model: { ...text, multiple: true },
      only: text,
      counts: text,
      cameras: text,
    },
  });
  return {
    help: values.help,
    quick: values.quick,
    models: values.model,
    only: chosen('only', values.only, ENTRANT_NAMES),
    counts: values.counts?.split(',').map(parseCount),
    cameras: chosen('cameras', values.cameras, CAMERAS),
  };
}
