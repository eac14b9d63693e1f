import { version } from '../../package.json';
import { messageOf } from '../rig/error.ts';
import { type Command, parseCommand, USAGE } from './arguments.ts';
import { convert } from './convert.ts';
import { gatherFiles } from './gather-files.ts';
import { openBrowser } from './open-browser.ts';
import { serve } from './serve.ts';

const [SUCCESS, FAILURE, MISUSE] = [0, 1, 2];

/** Messages quote what files hold, which must not reach a terminal as commands to it. */
function printError(message: string): void {
  console.error(`rigstage: ${message.replaceAll(/\p{Cc}/gu, ' ')}`);
}

async function execute(command: Command, site: string): Promise<void> {
  if (command.name === 'help') return console.log(USAGE);
  if (command.name === 'version') return console.log(version);
  const files = await gatherFiles(command.inputs, (text) => printError(`warning: ${text}`));
  if (command.name === 'convert') {
    const { summary, warnings } = await convert(files, command);
    for (const warning of warnings) printError(`warning: ${warning}`);
    return console.log(summary);
  }
  const { url, server } = await serve(site, files, command.port);
  console.log(`Rigstage is at ${url}\nPress Ctrl+C to stop.`);
  for (const signal of ['SIGINT', 'SIGTERM'])
    process.once(signal, () => server.close().closeAllConnections());
  if (command.opensBrowser && process.stdout.isTTY) openBrowser(url);
}

/** Runs the `rigstage` command, and returns its exit code. `site` is the folder of the built studio. */
export async function run(args: readonly string[], site: string): Promise<number> {
  let command: Command;
  try {
    command = parseCommand(args);
  } catch (error) {
    printError(`${messageOf(error)} See rigstage --help.`);
    return MISUSE;
  }
  try {
    await execute(command, site);
    return SUCCESS;
  } catch (error) {
    printError(messageOf(error));
    return FAILURE;
  }
}
