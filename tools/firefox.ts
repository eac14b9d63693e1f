import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { tmpdir } from 'node:os';
import { type Browser, launch } from 'puppeteer-core';
import { chosenProgram, findProgram, installFromDebian, isRootOnDebian } from './system-programs.ts';

/** On Linux, Firefox has WebGPU only with these. */
export const WEBGPU_PREFERENCES = { 'dom.webgpu.enabled': true, 'gfx.webgpu.ignore-blocklist': true };

/** The browser, a screen for it, Mesa's software Vulkan and OpenGL, and the video encoders, in any release. */
const DEBIAN_PACKAGES = [
  'firefox-esr',
  'xvfb',
  'mesa-vulkan-drivers',
  'libegl1',
  'libgl1-mesa-dri',
  'libavcodec[0-9][0-9]',
];
const USUAL_PLACES = [
  '/Applications/Firefox.app/Contents/MacOS/firefox',
  'C:\\Program Files\\Mozilla Firefox\\firefox.exe',
];

const isInstalled = (pattern: string): boolean =>
  /^ii /m.test(spawnSync('dpkg-query', ['--list', pattern], { encoding: 'utf8' }).stdout);

/** The Firefox that RIGSTAGE_FIREFOX names, or an installed one. As root on Debian, first installs what is missing. */
export function findFirefox(): string | undefined {
  const chosen = chosenProgram('RIGSTAGE_FIREFOX');
  if (chosen) return chosen;
  const missing = isRootOnDebian() ? DEBIAN_PACKAGES.filter((name) => !isInstalled(name)) : [];
  if (missing.length > 0) {
    console.log(`Installing ${missing.join(', ')} for the tests in Firefox.`);
    installFromDebian(missing);
  }
  return findProgram(['firefox-esr', 'firefox', 'firefox.exe'], USUAL_PLACES);
}

const findXvfb = (): string | undefined => (process.platform === 'linux' ? findProgram(['Xvfb']) : undefined);

export const hasScreen = (): boolean =>
  process.platform !== 'linux' || !!(process.env.DISPLAY || process.env.WAYLAND_DISPLAY || findXvfb());

/** Starts a screen in memory, which ends when its last client leaves. Gives the environment that uses it. */
async function startScreen(xvfb: string): Promise<NodeJS.ProcessEnv> {
  const screen = spawn(xvfb, ['-displayfd', '1', '-screen', '0', '1600x1000x24', '-terminate', '5'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const [number] = await once(screen.stdout, 'data');
  return {
    XDG_RUNTIME_DIR: tmpdir(),
    ...process.env,
    DISPLAY: `:${Number(number)}`,
    MOZ_ENABLE_WAYLAND: '0',
  };
}

/** Headless, Firefox on Linux has no WebGL2. So it gets a window, on a virtual screen where there is Xvfb. */
export async function launchFirefox(executablePath: string, preferences = {}): Promise<Browser> {
  const xvfb = findXvfb();
  return launch({
    browser: 'firefox',
    executablePath,
    headless: false,
    extraPrefsFirefox: preferences,
    env: xvfb ? await startScreen(xvfb) : process.env,
  });
}
