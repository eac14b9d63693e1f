import { parseArgs } from 'node:util';
import type { PoseOptions } from '../formats/read-options.ts';
import { DEFAULT_PORT } from './serve.ts';

export type Command =
  | { readonly name: 'help' }
  | { readonly name: 'version' }
  | {
      readonly name: 'serve';
      readonly inputs: string[];
      readonly port?: number;
      readonly opensBrowser: boolean;
    }
  | {
      readonly name: 'convert';
      readonly inputs: string[];
      readonly output: string;
      readonly figure?: string;
      readonly poses: PoseOptions;
    };

export const USAGE = `Usage: rigstage [FILE...] [--port N] [--no-open]
       rigstage convert INPUT... -o OUTPUT.glb [--figure NAME] [--seconds-per-row S] [--columns N]

rigstage serves the studio to this computer alone, with the files open in it.
  -p, --port N             the port, or 0 for any; by default the first free one from ${DEFAULT_PORT}
      --no-open            do not start a browser

rigstage convert joins glTF, GLB, VRM, FBX, OBJ, BVH and pose text into one GLB, without a browser.
  -o, --output FILE        the .glb to write, which cannot be one of the inputs
      --figure NAME        which of several figures to take; without it, they are listed
      --seconds-per-row S  the tempo of pose text
      --columns N          the width of pose text that has no line ends

  -h, --help
  -v, --version

An input may be a folder or a zip. A model's MTL files, textures and buffers are found in its folder and below,
and in a textures or sourceimages folder beside that. Name any that lie elsewhere.
The exit code is 0 on success, 1 if the work failed, and 2 if the command was mistyped.`;

const TEXT = { type: 'string' } as const;
const OPTIONS = {
  help: { type: 'boolean', short: 'h' },
  version: { type: 'boolean', short: 'v' },
  port: { ...TEXT, short: 'p' },
  'no-open': { type: 'boolean' },
  output: { ...TEXT, short: 'o' },
  figure: TEXT,
  'seconds-per-row': TEXT,
  columns: TEXT,
} as const;
const SERVE_OPTIONS = ['port', 'no-open'];

const NUMBERS = {
  port: ['a whole number from 0 to 65535', (n: number) => Number.isInteger(n) && n >= 0 && n <= 65_535],
  'seconds-per-row': ['a number above 0', (n: number) => Number.isFinite(n) && n > 0],
  columns: ['a whole number from 1 up', (n: number) => Number.isInteger(n) && n > 0],
} as const;

/** Throws if the arguments make no command. */
export function parseCommand(args: readonly string[]): Command {
  const config = { args: [...args], options: OPTIONS, allowPositionals: true, tokens: true } as const;
  // Node's own words for an unknown option are about positional arguments.
  for (const token of parseArgs({ ...config, strict: false }).tokens)
    if (token.kind === 'option' && !Object.hasOwn(OPTIONS, token.name))
      throw new Error(`There is no option ${token.rawName}.`);
  const { values, positionals } = parseArgs(config);
  if (values.help) return { name: 'help' };
  if (values.version) return { name: 'version' };

  const number = (option: keyof typeof NUMBERS): number | undefined => {
    const [text, [wanted, accepts]] = [values[option], NUMBERS[option]];
    if (text === undefined) return undefined;
    if (text.trim() && accepts(Number(text))) return Number(text);
    throw new Error(`--${option} takes ${wanted}, not "${text}".`);
  };
  const converts = positionals[0] === 'convert';
  const stray = Object.keys(values).find((option) => SERVE_OPTIONS.includes(option) === converts);
  if (stray) throw new Error(`--${stray} is ${converts ? 'not' : 'only'} for rigstage convert.`);
  if (!converts)
    return { name: 'serve', inputs: positionals, port: number('port'), opensBrowser: !values['no-open'] };

  const [{ output, figure }, inputs] = [values, positionals.slice(1)];
  if (inputs.length === 0) throw new Error('There is nothing to convert. Name at least one file or folder.');
  if (output === undefined) throw new Error('There is no output. Name it with -o OUTPUT.glb.');
  if (!/\.glb$/i.test(output)) throw new Error(`The output is a GLB, so "${output}" must end in .glb.`);
  const poses = { secondsPerRow: number('seconds-per-row'), columns: number('columns') };
  return { name: 'convert', inputs, output, figure, poses };
}
