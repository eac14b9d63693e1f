import { messageOf } from '../src/rig/error.ts';

/** Prints `usage` if the options ask for help, or else runs `job`. A failure is one line, and exit code 1. */
export async function runProgram<Options extends { readonly help: boolean }>(
  usage: string,
  parse: (args: string[]) => Options,
  job: (options: Options) => Promise<void>,
): Promise<void> {
  try {
    const options = parse(process.argv.slice(2));
    if (options.help) console.log(usage);
    else await job(options);
  } catch (error) {
    console.error(messageOf(error));
    process.exitCode = 1;
  }
}
