import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { openDisplay } from './display.ts';
import { chosenProgram, findProgram, installMissing } from './system-programs.ts';

/** The driver and its browser, a display for it, and Mesa's software OpenGL. */
const DEBIAN_PACKAGES = ['webkit2gtk-driver', 'xvfb', 'libegl1', 'libgl1-mesa-dri'];
/** Milliseconds. It only ends a hang. */
const TIMEOUT = 100_000;

/** The WebKitWebDriver that RIGSTAGE_WEBKIT names, or an installed one. As root on Debian, first installs what is missing. */
export function findWebKit(): string | undefined {
  const chosen = chosenProgram('RIGSTAGE_WEBKIT');
  if (chosen) return chosen;
  installMissing(DEBIAN_PACKAGES, 'the tests in WebKit');
  return findProgram(['WebKitWebDriver']);
}

export interface WebKitSession {
  /** Sends a W3C WebDriver command, such as `url`: a POST with `body`, or a GET without. */
  send(command: string, body?: object): Promise<unknown>;
  close(): Promise<void>;
}

export interface WebKitOptions {
  /** Features to switch on, by the names that `MiniBrowser --features=help` lists. */
  readonly features: readonly string[];
  /** Gets each line of the console, which WebDriver itself does not report. */
  readonly onConsole: (line: string) => void;
}

/** The driver cannot choose a port itself. */
async function freePort(): Promise<number> {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** Starts WebKitGTK's MiniBrowser with an empty profile. */
export async function launchWebKit(
  path: string,
  { features, onConsole }: WebKitOptions,
): Promise<WebKitSession> {
  const [display, port] = [await openDisplay(), await freePort()];
  // This makes `navigator.language` "C", which `Intl` refuses, so the pages are tested against that too.
  const env = { ...display.env, LC_ALL: 'C.UTF-8' };
  const driver = spawn(path, [`--port=${port}`], { env, stdio: ['ignore', 'pipe', 'pipe'] });
  for (const input of [driver.stdout, driver.stderr]) createInterface({ input }).on('line', onConsole);

  // After a page has crashed, the driver no longer ends its browser.
  const stop = (): void => {
    driver.kill();
    display.close();
  };

  async function request(method: string, route: string, body?: object): Promise<unknown> {
    const response = await fetch(`http://127.0.0.1:${port}/${route}`, {
      method,
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(TIMEOUT),
    });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`WebKit refused ${route}: ${value.error}. ${value.message}`);
    return value;
  }

  do {
    await sleep(50);
    if (driver.exitCode !== null) throw new Error(`${path} ended with code ${driver.exitCode}.`);
  } while (!(await request('GET', 'status').catch(() => false)));

  const args = ['--automation', '--enable-write-console-messages-to-stdout=true'];
  const alwaysMatch = {
    timeouts: { script: TIMEOUT },
    'webkitgtk:browserOptions': { args: [...args, ...features.map((name) => `--features=${name}`)] },
  };
  try {
    const { sessionId } = (await request('POST', 'session', { capabilities: { alwaysMatch } })) as {
      sessionId: string;
    };
    return {
      send: (command, body) => request(body ? 'POST' : 'GET', `session/${sessionId}/${command}`, body),
      close: () => request('DELETE', `session/${sessionId}`).then(stop, stop),
    };
  } catch (error) {
    stop();
    throw error;
  }
}
